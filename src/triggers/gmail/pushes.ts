import { RouseError } from "../../lib/errors.ts";
import { DAY, MINUTE } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import { ruleLabels } from "./rules.ts";
import type { Gmail } from "./schema.ts";
import { topicOf } from "./schema.ts";

/** Our request that Gmail push to a topic. Gmail's word for it is a watch. */
interface Registration {
  /** The topic and labels that were asked for. */
  subject: string;
  renewAt: number;
  /** Why Gmail refused. Until it agrees, the mailbox polls. */
  refusal?: string;
}

const KEY = "registration";

export const pushRefusal = (store: Store): string | undefined => store.get<Registration>(KEY)?.refusal;
export const forgetPushes = (store: Store): void => store.set(KEY, undefined);

export function pushesWork(store: Store): boolean {
  const registration = store.get<Registration>(KEY);
  return registration !== undefined && !registration.refusal && Date.now() < registration.renewAt;
}

/** Starts, renews, moves or stops Gmail's pushes, as the config asks. Never touches the cursor. */
export async function keepPushes(gmail: Gmail, store: Store): Promise<void> {
  const topic = topicOf(gmail.account);
  if (!topic) return stopPushes(gmail, store);
  const { ids } = await ruleLabels(gmail);
  const subject = [topic, ...ids].join(" ");
  const known = store.get<Registration>(KEY);
  if (known?.subject === subject && Date.now() < known.renewAt) return;
  try {
    await gmail.startPushes(topic, ids).catch(async (error: Error) => {
      if (!error.message.includes("Only one user push notification client")) throw error;
      await gmail.stopPushes();
      await gmail.startPushes(topic, ids);
    });
    store.set(KEY, { subject, renewAt: Date.now() + DAY });
  } catch (error) {
    const { code, message } = RouseError.from(error);
    if (code.startsWith("gmail_")) throw error;
    const refusal = /^http_4/.test(code) ? message : known?.refusal;
    store.set(KEY, { subject, renewAt: Date.now() + 5 * MINUTE, refusal });
  }
}

export async function stopPushes(gmail: Gmail, store: Store): Promise<void> {
  if (!store.get(KEY)) return;
  await gmail.stopPushes();
  forgetPushes(store);
}
