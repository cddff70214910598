import type { List, TypedEntry } from "../config/entries.ts";
import type { Variant } from "../config/fields.ts";
import { byType } from "../config/fields.ts";
import type { App } from "./app.ts";

/** A kind of agent, skill or channel: the schema of its entries, and how to create an instance from one. */
export interface Kind<Item extends TypedEntry, Made> {
  schema: Variant & { _output: Item };
  create(entry: Item, app: App): Made;
}

/** The schema of an entry of any of these kinds. */
export const schemaOfAny = <Item extends TypedEntry>(kinds: Kind<Item, unknown>[]): List<Item>["schema"] =>
  byType(kinds.map(({ schema }) => schema)) as unknown as List<Item>["schema"];

/** The config was checked against these same kinds, so one of them matches. */
export const kindOf = <Found extends { schema: Variant }>(kinds: Found[], { type }: TypedEntry): Found =>
  kinds.find(({ schema }) => schema.shape.type.value === type) as Found;
