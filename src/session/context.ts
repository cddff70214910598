import type { AlarmLoop } from "../durable/alarm-loop.ts";
import type { Reporter } from "../events/reporter.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { Inbox } from "./inbox.ts";
import type { Passage } from "./passage.ts";
import type { States } from "./states.ts";
import type { Steps } from "./steps.ts";

/** What the classes of one session share. */
export interface SessionContext {
  app: App;
  store: Store;
  inbox: Inbox;
  states: States;
  steps: Steps;
  reporter: Reporter;
  loop: AlarmLoop;
  passage: Passage;
}
