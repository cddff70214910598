import type { Entry, List } from "../config/entries.ts";
import type { Handling } from "./message.ts";

/** What the entries of all trigger kinds can have. */
export interface TriggerEntry extends Entry {
  name?: string;
  enabled: boolean;
  sessionId?: string;
  agent?: string;
  replyTo?: Handling["replyTo"];
  skills?: string[];
  when?: string;
  messageTemplate?: string;
  digest?: string;
}

/** What the layers below the triggers know of a kind. */
export interface TriggerTraits<Trigger extends TriggerEntry = TriggerEntry> {
  /** Such as `webhook`. */
  name: string;
  list: List<Trigger>;
  /** Whose words its messages carry. Turns on outside text get only the trigger's `skills`, and less of the budget. */
  trust: "owner" | "outside";
}

/** Such as `webhook:github`. It names the trigger in messages, problems and totals, and is its default session. */
export const triggerKey = (kind: { name: string }, entry: { id: string }): string => `${kind.name}:${entry.id}`;

export const carriesOwnersWords = (kinds: TriggerTraits[], { trigger }: Handling): boolean =>
  trigger === "owner" || kinds.some(({ name, trust }) => trust === "owner" && trigger.startsWith(`${name}:`));
