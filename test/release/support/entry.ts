// The entry that stores a state and opens it again. Its handler keeps an event waiting until `data.notBefore`.
import { RouseError, rouse } from "rouse";
import config from "../openclaw.json";

const app = rouse({ config });

app.eventBus.on("backup:finished", async ({ data }, bus) => {
  const retryAfterMs = Number(data.notBefore) - Date.now();
  if (retryAfterMs > 0) throw new RouseError("early", "it is too early", { kind: "unavailable", retryAfterMs });
  await bus.emit("backup:checked", { name: data.name });
});

export default app.worker;
export const { Session, Scheduler, Mailbox, EventBus, Budget, NodeLink } = app;
