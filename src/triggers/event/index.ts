import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import { matchesPattern } from "../../events/names.ts";
import { filterField, outsideFields } from "../fields.ts";
import type { TriggerKind } from "../kind.ts";
import { render } from "../template.ts";

const ROOTS = ["data", "event"];

const schema = field.object({
  ...outsideFields(ROOTS),
  on: field.text.describe("An event's name, with * as a wildcard."),
  when: filterField(ROOTS).optional(),
});

export const event: TriggerKind<EntryOf<typeof schema>> = {
  name: "event",
  list: { key: "events", about: "Triggers on Rouse's own events.", schema },
  trust: "outside",
  hear: ({ on }, { id, name, data, timestamp }) =>
    matchesPattern(on, name)
      ? { id, timestamp, scope: { event: name, data }, raw: { triggerType: "event", name, data } }
      : undefined,
  // A stored arrival may have matched a different `on`.
  screen: ({ on }, { scope }) =>
    matchesPattern(on, Reflect.get(scope, "event")) ? { matched: true } : { matched: false, reason: `on is "${on}"` },
  defaultText: (_, { scope }) => render("The event {event} happened, with this data: {data}", scope),
  status: (entries) => entries.map((entry) => ({ ...entry, detail: entry.on })),
};
