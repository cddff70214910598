import type { TypedEntry } from "../config/entries.ts";
import type { Mistake } from "../config/issues.ts";
import { quote } from "../config/issues.ts";
import type { Config } from "../config/load.ts";
import { namesIn } from "../config/secrets.ts";
import type { SlackEntry } from "./slack/schema.ts";
import type { TelegramEntry } from "./telegram/schema.ts";

export type ListeningEntry = (SlackEntry | TelegramEntry) & { owners: string[] };

export const USER_IDS = {
  telegram: { pattern: /^\d+$/, shape: "only digits" },
  slack: { pattern: /^[UW][A-Z0-9]+$/, shape: "such as U012AB3CD" },
};

export const listens = (entry: TypedEntry): entry is ListeningEntry => Boolean((entry as ListeningEntry).owners);

/** The key that has `rouse serve` connect to the service, and the token that it connects with. Unset for a webhook. */
export function connectionOf(entry: ListeningEntry): { key: string; token: string } | undefined {
  if (entry.type === "telegram") return entry.poll ? { key: "poll", token: entry.token } : undefined;
  return entry.appToken ? { key: "appToken", token: entry.appToken } : undefined;
}

/** The channel that gets this one's messages. A bot has one queue, so only the first channel with its token connects. */
export function connectedFor({ channels }: Config, entry: ListeningEntry): ListeningEntry | undefined {
  const token = connectionOf(entry)?.token;
  return channels.filter(listens).find((each) => token && !each.off && connectionOf(each)?.token === token);
}

/** The `owners` that no user can match. The schema lets them pass, since the channel can still post. */
export function wrongOwners({ type, owners }: ListeningEntry): Mistake[] {
  const { pattern, shape } = USER_IDS[type];
  return owners.flatMap((owner, index) =>
    pattern.test(owner) || !owner || namesIn(owner).length > 0
      ? []
      : { path: ["owners", index], cause: `${quote(owner)} is not a user's id (${shape})` },
  );
}
