import { usable } from "../config/entries.ts";
import { entriesOf } from "../config/file.ts";
import type { Config } from "../config/load.ts";
import { RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";
import type { App } from "../types/app.ts";
import type { TriggerEntry, TriggerTraits } from "../types/trigger.ts";
import { triggerKey } from "../types/trigger.ts";
import type { TriggerKind } from "./kind.ts";

export interface Trigger {
  key: string;
  kind: TriggerKind;
  entry: TriggerEntry;
}

/** The triggers that carry outside text, which are those whose arrivals are recorded. */
export const outsideTriggers = (config: Config, kinds: TriggerKind[]): Trigger[] =>
  kinds
    .filter(({ trust }) => trust === "outside")
    .flatMap((kind) => entriesOf(config, kind.list).map((entry) => ({ key: triggerKey(kind, entry), kind, entry })));

export const storedTriggers = (watches: TriggerEntry[], kinds: TriggerKind[]): Trigger[] =>
  kinds
    .filter(({ name }) => name === "watch")
    .flatMap((kind) => watches.map((entry) => ({ key: triggerKey(kind, entry), kind, entry })));

/** The entry that a route's `:id` names. One that is unknown or disabled gives 404, and one that is off 503. */
export function enabledEntry<Trigger extends TriggerEntry>(
  app: App,
  kind: TriggerTraits<Trigger>,
  id = "",
  entries: Trigger[] = entriesOf(app.config, kind.list),
): Trigger {
  if (entries.some((entry) => entry.id === id && entry.enabled)) return usable(entries, kind.name, id);
  throw new RouseError("not_found", `there is no enabled ${kind.name} "${clip(id, 100)}"`, {
    status: 404,
    fix: "See `rouse status`.",
  });
}
