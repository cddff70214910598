import type { Entry, List } from "../config/entries.ts";
import { entriesOf } from "../config/file.ts";
import type { Config } from "../config/load.ts";
import { checksum } from "../lib/text.ts";
import type { Handling } from "./message.ts";

/** A rule overrides these fields of its trigger. `when`, and any keys that its kind adds, are its conditions. */
export type Rule = Pick<TriggerEntry, "when" | "messageTemplate" | "sessionId" | "agent" | "replyTo">;

/** What the entries of all trigger kinds can have. */
export interface TriggerEntry extends Entry {
  name?: string;
  enabled: boolean;
  sessionId?: string;
  agent?: string;
  replyTo?: Handling["replyTo"];
  skills?: string[];
  history?: number;
  /** Only a job has these two. */
  message?: string;
  include?: string[];
  when?: string;
  messageTemplate?: string;
  digest?: string;
  rules?: Rule[];
  keepFiltered?: boolean;
  expectEvery?: string;
  /** Set for a stored watch: who added it. */
  source?: "api" | "agent";
}

/** What the layers below the triggers know of a kind. */
export interface TriggerTraits<Trigger extends TriggerEntry = TriggerEntry> {
  /** Such as `webhook`. */
  name: string;
  list: List<Trigger>;
  /** Who writes its messages. Turns on outside text get only the trigger's `skills`, and less of the budget. */
  trust: "owner" | "outside";
  /** Set for a kind that polls its source. */
  poll?: { everyMs(entry: Trigger): number };
}

/** Such as `webhook:github`. It names the trigger in messages, problems and totals, and is its default session. */
export const triggerKey = (kind: { name: string }, entry: { id: string }): string => `${kind.name}:${entry.id}`;

/** Identifies a rule by its conditions, so that it is found again after it is moved or its actions change. */
export const ruleKey = ({ messageTemplate, sessionId, agent, replyTo, ...conditions }: Rule): string =>
  checksum(JSON.stringify(conditions));

export function triggerIn(config: Config, kinds: TriggerTraits[], key: string): TriggerEntry | undefined {
  const kind = kinds.find(({ name }) => key.startsWith(`${name}:`));
  return kind && entriesOf(config, kind.list).find((entry) => triggerKey(kind, entry) === key);
}

export const isOutsideTrigger = (kinds: TriggerTraits[], key: string): boolean =>
  kinds.some(({ name, trust }) => trust === "outside" && key.startsWith(`${name}:`));

/** The owner's messages and Rouse's own have no trigger, so their key has no colon. */
export const isTriggerKey = (key: string): boolean => key.includes(":");
