import type { App } from "../app.ts";
import type { Reporter } from "../events/reporter.ts";
import type { Store } from "../platform/store.ts";
import type { Inbox } from "./inbox.ts";
import type { Ledger } from "./ledger.ts";
import type { Pump } from "./pump.ts";

/** What a session's turns and its outbox share. */
export interface SessionParts {
  app: App;
  store: Store;
  inbox: Inbox;
  ledger: Ledger;
  reporter: Reporter;
  pump: Pump;
}
