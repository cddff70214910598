import { RouseError } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";
import { valueAt } from "../../lib/paths.ts";
import { fitted } from "./admission.ts";
import type { Fetched } from "./fetch.ts";
import { stepsOf } from "./path.ts";
import type { JsonWatch } from "./schema.ts";
import type { Listed, Sight } from "./sight.ts";
import { linkAndTitle } from "./sight.ts";

/** Indents can make a deep value fifty times as long. */
const MAX_INDENTED = 200_000;

/** The order of an object's keys means nothing, and some servers shuffle it. */
const inOrder = (_: string, value: unknown): unknown =>
  typeof value === "object" && value && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

export function readJson({ items, select = "", key }: JsonWatch, { text }: Fetched): Sight {
  const path = items ?? select;
  const value = valueAt(parseJson(text), stepsOf(path) ?? []);
  if (value === undefined) throw new RouseError("no_match", `the answer has nothing at "${path}"`);
  if (items === undefined) {
    const essence = JSON.stringify(value, inOrder);
    return { essence, text: essence.length > MAX_INDENTED ? essence : JSON.stringify(value, inOrder, 1), isJson: true };
  }
  if (!Array.isArray(value)) throw new RouseError("not_a_list", `${path ? `"${path}"` : "the answer"} is not a list`);
  const steps = stepsOf(key ?? "id") ?? [];
  return { items: value.map((item) => listed(item, steps, key !== undefined)) };
}

function listed(item: unknown, key: string[], isChosen: boolean): Listed {
  // A plain text or number is its own key.
  const id = typeof item === "object" ? valueAt(item, key) : item;
  if (id === undefined || id === null) {
    throw new RouseError("no_key", `an item has no "${key.join(".")}"`, { fix: "set `key` to what tells items apart" });
  }
  const { [key[0] ?? ""]: _, ...others } = typeof item === "object" ? (item as Record<string, unknown>) : {};
  const name = typeof id === "object" ? JSON.stringify(id, inOrder) : String(id);
  // A key that the owner chose, such as a version, may well be all that changes.
  const aliases = isChosen ? [] : linkAndTitle(others.link ?? others.url, others.title);
  return {
    id: name,
    fingerprints: aliases.map(() => JSON.stringify(others, inOrder)),
    former: { id: name, aliases },
    likeness: JSON.stringify(others.title ?? others),
    read: () => fitted(item),
  };
}
