import type { Redact } from "./address.ts";
import type { Baseline } from "./baseline.ts";
import type { Fetched } from "./fetch.ts";
import { hashOf } from "./hash.ts";
import { hashed } from "./items.ts";
import type { DocumentWatch } from "./schema.ts";
import type { Listed, Sight } from "./sight.ts";

/**
 * Converts a cursor of version 1. That takes the document, since a cursor holds only hashes of what was read.
 * Without `seen` or `snapshot`, the check sets a new baseline.
 */
export async function upgraded(
  entry: DocumentWatch,
  old: Baseline,
  { text }: Fetched,
  sight: Sight,
  hide: Redact,
): Promise<Baseline> {
  if ("items" in sight) {
    const known = new Set(old.seen?.split(" "));
    const seen = await withNewNames(known, sight.items, (await hashOf(text)) === old.body, hide);
    // Version 1 stopped at a raw `<br>`, so the items behind one are not new.
    const isCut = entry.type === "feed" && (await import("./feed-formats.ts")).hidesItems(text);
    return { validators: {}, seen, isCut };
  }
  // A page's text is now read in another way. JSON is not, but for the credentials in it.
  const isComparable = sight.isJson && old.snapshot && hide(old.snapshot.text) === old.snapshot.text;
  return { validators: {}, snapshot: isComparable ? old.snapshot : undefined };
}

async function withNewNames(known: Set<string>, items: Listed[], isSame: boolean, hide: Redact): Promise<string> {
  const isKnown = async (name: string): Promise<boolean> => known.has(await hashOf(name));
  const hasKnownId = await Promise.all(items.map(({ former }) => isKnown(`id ${former.id}`)));
  // Version 1 knew only an item's link and title. If ids are stable, those are not enough to detect a repeat.
  const idsLast = hasKnownId.includes(true);
  const added: string[] = [];
  for (const [index, item] of items.entries()) {
    const { names, fingerprints } = await hashed(item, hide);
    if (isSame || hasKnownId[index]) added.push(...names, ...fingerprints);
    else if (!idsLast)
      for (const alias of item.former.aliases) if (await isKnown(`alias ${alias}`)) added.push(...fingerprints);
  }
  return [...added, ...known].join(" ");
}
