import type { Config } from "../../config/load.ts";
import type { App } from "../../types/app.ts";

/** What this isolate has reported of each secret. Only the first refusal and the first pass tell anything new. */
const reported = new WeakMap<Config, Set<string>>();

/** Reports the check of a request's secret, in the background. With no `refusal`, it passed. */
export function noteSecret(app: App, id: string, refusal?: string): void {
  const known = reported.get(app.config) ?? new Set();
  const key = `${id} ${refusal ? "refused" : "passed"}`;
  if (known.has(key)) return;
  reported.set(app.config, known.add(key));
  const noting = app.object("arrivals").noteChat(id, { secret: { refusal } });
  app.platform.waitUntil(noting.catch(() => known.delete(key)));
}

/** Counts a message from someone who is not an owner, in the background. */
export function noteStranger(app: App, id: string, user: string, messageId: string): void {
  const noting = app.object("arrivals").noteChat(id, { stranger: { user, messageId } });
  app.platform.waitUntil(noting.catch(() => {}));
}
