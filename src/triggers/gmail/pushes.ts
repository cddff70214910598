import type { Store } from "../../durable/store.ts";
import { RouseError } from "../../lib/errors.ts";
import { DAY, MINUTE } from "../../lib/time.ts";
import type { GmailApi } from "../../services/gmail/client.ts";
import { topicOf } from "./names.ts";
import { watchedLabels } from "./rules.ts";

export interface Watch {
  /** The topic and labels that were asked for. */
  subject: string;
  renewAt: number;
  /** Why Gmail refused. Until it agrees, the mailbox polls. */
  refusal?: string;
}

/** Starts, renews, moves or stops Gmail's pushes, as the config asks. Never touches the cursor. */
export async function keepWatch(api: GmailApi, store: Store): Promise<void> {
  const topic = topicOf(api.account);
  if (!topic) return stopWatch(api, store);
  const { ids } = await watchedLabels(api);
  const subject = [topic, ...ids].join(" ");
  const watch = store.get<Watch>("watch");
  if (watch?.subject === subject && Date.now() < watch.renewAt) return;
  try {
    await api.watch(topic, ids).catch(async (error: Error) => {
      if (!error.message.includes("Only one user push notification client")) throw error;
      await api.stop();
      await api.watch(topic, ids);
    });
    store.set("watch", { subject, renewAt: Date.now() + DAY });
  } catch (error) {
    const { code, message } = RouseError.from(error);
    if (code.startsWith("gmail_")) throw error;
    const refusal = /^http_4/.test(code) ? message : watch?.refusal;
    store.set("watch", { subject, renewAt: Date.now() + 5 * MINUTE, refusal });
  }
}

export async function stopWatch(api: GmailApi, store: Store): Promise<void> {
  if (!store.get("watch")) return;
  await api.stop();
  store.set("watch", undefined);
}
