// A Worker entry in which the session `cron:refused` is overloaded until 08:10 UTC on 1 January 2031.
import { host } from "#host";
import config from "../../openclaw.json";
import { createCore } from "../../src/core.ts";

const core = createCore({ config });

const overloading = (platform) => ({
  ...platform,
  async call(kind, name, ...rest) {
    if (name === "cron:refused" && Date.now() < Date.parse("2031-01-01T08:10Z")) throw new Error("overloaded");
    return platform.call(kind, name, ...rest);
  },
});

const app = host({ ...core, createObject: (kind, at, platform) => core.createObject(kind, at, overloading(platform)) });

export default app.worker;
export const { Session, Scheduler, Mailbox, EventBus, Budget, NodeLink } = app;
