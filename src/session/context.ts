import type { Pump } from "../durable/alarm-loop.ts";
import type { Store } from "../durable/store.ts";
import type { Reporter } from "../events/reporter.ts";
import type { App } from "../types/app.ts";
import type { Inbox } from "./inbox.ts";
import type { Ledger } from "./states.ts";

/** What a session's turns and its outbox share. */
export interface SessionParts {
  app: App;
  store: Store;
  inbox: Inbox;
  ledger: Ledger;
  reporter: Reporter;
  pump: Pump;
}
