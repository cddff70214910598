import type { App } from "../../types/app.ts";

/** Disabled accounts get the tick too: they may have a watch to stop. One that fails holds up no other. */
export async function tickMailboxes(app: App): Promise<void> {
  const ticks = await Promise.allSettled(app.config.gmail.map(({ id }) => app.object("Mailbox", id).tick()));
  for (const tick of ticks) if (tick.status === "rejected") throw tick.reason;
}
