// What `rouse serve` starts in place of the project's entry, which the supervisor then loads.
import { host } from "#host";
import type { Span } from "../lifecycle.ts";
import { Supervisor } from "./supervisor.ts";
import type { Handlers, LoadVersion } from "./version.ts";

declare const ROUSE_CONFIG: string;
declare const ROUSE_START: { key: string; crashFree?: Span; load: LoadVersion };

const supervisor = new Supervisor(host, ROUSE_START.key);
const hosted = await supervisor.start(ROUSE_START.load, ROUSE_CONFIG, ROUSE_START.crashFree);

/** Through the entry's own export, which may wrap Rouse's. */
const handlerOf = (name: string): [string, Handlers[string]] => [
  name,
  (...args) => supervisor.current.worker[name]?.(...args),
];

export default Object.fromEntries(Object.keys(hosted.worker).map(handlerOf));
export const { Session, Scheduler, Mailbox, EventBus, Budget, NodeLink } = hosted;
