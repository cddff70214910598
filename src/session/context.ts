import type { AlarmLoop } from "../durable/alarm-loop.ts";
import type { PauseCopy } from "../events/pause.ts";
import type { Reporter } from "../events/reporter.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { ChatNotices } from "./chat/notices.ts";
import type { DeskClient } from "./desk-client.ts";
import type { GateClient } from "./gate-client.ts";
import type { Inbox } from "./store/inbox.ts";
import type { IndexFeed } from "./store/index-feed.ts";
import type { States } from "./store/states.ts";
import type { Steps } from "./store/steps.ts";

/** What the classes of one session share. */
export interface SessionContext {
  app: App;
  store: Store;
  inbox: Inbox;
  states: States;
  steps: Steps;
  notices: ChatNotices;
  reporter: Reporter;
  loop: AlarmLoop;
  feed: IndexFeed;
  gates: GateClient;
  desk: DeskClient;
  pause: PauseCopy;
}
