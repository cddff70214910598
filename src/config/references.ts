import type * as z from "zod";
import type { List } from "./entries.ts";
import type { Mistake } from "./issues.ts";
import { pathText, quote, unknown } from "./issues.ts";
import { mapTexts } from "./marks.ts";

/** A list, with the ids of the entries that the file has in it. */
type Defined = List & { ids: (string | undefined)[] };

/** Ids that are named but not defined, or named twice in one place. */
export function unknownIds<File>(schema: z.ZodType<File>, file: File, lists: Defined[]): Mistake[] {
  const mistakes: Mistake[] = [];
  const listed = new Set<string>();
  mapTexts(schema, file, (id, { refersTo }, path) => {
    const list = refersTo && lists.find(({ key }) => key === `${refersTo}s`);
    if (!list || !id) return id;
    const known = [...new Set([...list.ids.filter((each) => each !== undefined), ...(list.builtIn?.ids ?? [])])];
    const listing = `${pathText(typeof path.at(-1) === "number" ? path.slice(0, -1) : path)} ${id}`;
    if (!known.includes(id)) mistakes.push({ path, cause: unknown(refersTo, id, known) });
    else if (listed.has(listing)) mistakes.push({ path, cause: `${quote(id)} is listed twice` });
    listed.add(listing);
    return id;
  });
  return mistakes;
}

export function repeatedIds({ key, ids, builtIn }: Defined): Mistake[] {
  const reserved = builtIn?.reserved ?? [];
  const owners = new Map(reserved.map((id) => [id, `a built-in ${key.replace(/s$/, "")}`]));
  return ids.flatMap((id, index) => {
    if (id === undefined) return [];
    const owner = owners.get(id);
    if (owner) return { path: [key, index, "id"], cause: `${quote(id)} is already the id of ${owner}` };
    owners.set(id, `${key}[${index}]`);
    return [];
  });
}
