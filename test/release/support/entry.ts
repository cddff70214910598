// The entry that stores a state and opens it again. Its handler keeps an event waiting until `data.notBefore`.
import { RouseError, rouse } from "rouse";
import config from "../openclaw.json";

// `site.ts` ends the config with a comment that says where its stand-in listens.
const [, site, standIn] = /^\/\/ (\S+) is at (\S+)$/m.exec(config) ?? [];
const realFetch = globalThis.fetch;
if (site) {
  globalThis.fetch = (input, init) => {
    if (input instanceof Request) return realFetch(new Request(input.url.replace(site, standIn), input), init);
    return realFetch(String(input).replace(site, standIn), init);
  };
}

const app = rouse({ config });

app.eventBus.on("backup:finished", async ({ data }, bus) => {
  const retryAfterMs = Number(data.notBefore) - Date.now();
  if (retryAfterMs > 0) throw new RouseError("early", "it is too early", { kind: "unavailable", retryAfterMs });
  await bus.emit("backup:checked", { name: data.name });
});

export default app.worker;
export const { Session, Scheduler, Mailbox, EventBus, Budget, NodeLink } = app;
