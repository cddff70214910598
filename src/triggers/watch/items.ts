import { RouseError } from "../../lib/errors.ts";
import { groupBy } from "../../lib/groups.ts";
import { clip } from "../../lib/text.ts";
import { decide } from "../decide.ts";
import type { Redact } from "./address.ts";
import type { WatchArrival } from "./admission.ts";
import { arrivalOf, headlineOf, watchAdmission } from "./admission.ts";
import type { Baseline } from "./baseline.ts";
import { hashOf } from "./hash.ts";
import type { WatchEntry } from "./schema.ts";
import type { Listed } from "./sight.ts";

/** At five hashes per item, this many items fit within `MAX_HASHES`. */
const MAX_ITEMS = 20_000;
/** The hashes share one row. */
const MAX_HASHES = 100_000;
const MAX_MESSAGES = 100;
/** A filtered item wakes no one, but each costs written rows. */
const MAX_FILTERED = 1500;
const MAX_LIST = 20_000;
/** When this many items look familiar and none is known, the site has moved or renumbered them. */
const MOVE_THRESHOLD = 5;

interface Hashed {
  /** The hash of the item's id, then that of its alias. */
  names: [string, ...string[]];
  fingerprints: string[];
  likeness: string[];
  read: Listed["read"];
}

export async function hashed({ id, alias, fingerprints, likeness, read }: Listed, hide: Redact): Promise<Hashed> {
  const hashesOf = (kind: string, texts: (string | undefined)[]): Promise<string[]> =>
    Promise.all(texts.flatMap((text) => (text ? hashOf(`${kind} ${hide(text)}`) : [])));
  return {
    names: [await hashOf(`id ${hide(id)}`), ...(await hashesOf("id", [alias]))],
    fingerprints: await hashesOf("print", fingerprints),
    likeness: await hashesOf("like", [likeness]),
    read,
  };
}

/**
 * Finds new and repeated items. `seen` has the hashes of earlier items, most recently listed first. Without `seen`,
 * this only sets the baseline.
 */
export async function newItems(
  entry: WatchEntry,
  listed: Listed[],
  { seen, isCut, isNewAddress }: Pick<Baseline, "seen" | "isCut"> & { isNewAddress?: boolean },
  hide: Redact,
  timezone: string,
): Promise<{ arrivals: WatchArrival[]; seen: string }> {
  if (listed.length > MAX_ITEMS) throw new RouseError("too_many", `the list has over ${MAX_ITEMS} items`);
  const items: Hashed[] = [];
  for (const item of new Map(listed.map((each) => [each.id, each])).values()) items.push(await hashed(item, hide));
  const known = new Set(seen ? seen.split(" ") : []);
  const isKnown = (hashes: string[]): boolean => hashes.some((hash) => known.has(hash));
  // Items older than every known item were in the part that was not read before.
  const oldest = isCut ? items.findIndex(({ names }) => isKnown(names)) : 0;
  const unknown = items.filter(({ names }, at) => at >= oldest && !isKnown(names));
  const repeats = unknown.filter(({ fingerprints }) => isKnown(fingerprints));
  const fresh = unknown.filter(({ fingerprints }) => !isKnown(fingerprints));
  const present = items.flatMap(({ names, fingerprints, likeness }) => [...names, ...fingerprints, ...likeness]);
  const remembered = [...new Set([...present, ...repeats.map(repeatMark), ...known])].slice(0, MAX_HASHES).join(" ");
  if (seen === undefined) return { arrivals: [], seen: remembered };

  const familiar = new Set(fresh.flatMap(({ likeness }) => likeness.filter((hash) => known.has(hash))));
  const hasMoved = fresh.length === items.length && familiar.size >= MOVE_THRESHOLD;
  const likelyNew = hasMoved ? fresh.filter(({ likeness }) => !likeness.some((hash) => familiar.has(hash))) : fresh;
  // This may be another list, or the same one after a long gap. One combined message avoids both flood and loss.
  const isOtherList = isNewAddress && fresh.length === items.length && fresh.length >= MOVE_THRESHOLD;
  const single = new Set(isOtherList ? [] : likelyNew.slice(0, MAX_MESSAGES));
  const arrival = ({ names, read }: Hashed): WatchArrival => arrivalOf(entry, names[0], { item: read() });
  const rest = fresh.filter((item) => !single.has(item)).map(arrival);
  // Some feeds make up new ids for each request. A record for each would use up the Free plan's writes.
  const firstRepeats = new Set(repeats.filter((item) => !known.has(repeatMark(item))).slice(0, MAX_MESSAGES));
  const otherRepeats = repeats.filter((item) => !firstRepeats.has(item)).map(arrival);
  const recorded = [...[...firstRepeats].map(arrival), ...asOne(otherRepeats)];
  const arrivals = [...[...single].map(arrival), ...folded(entry, rest, timezone)];
  return { arrivals: [...arrivals, ...recorded.map((each) => ({ ...each, isRepeat: true }))], seen: remembered };
}

/** Remembers that an item has been a repeat before. */
const repeatMark = ({ fingerprints }: Hashed): string => `r${fingerprints[0]}`;

/** One arrival for each rule's items. Filtered items stay apart, so that each can be replayed. */
function folded(entry: WatchEntry, arrivals: WatchArrival[], timezone: string): WatchArrival[] {
  const fates = groupBy(arrivals, (arrival) => {
    const decision = decide(watchAdmission, entry, arrival, timezone);
    return decision.outcome === "accepted" ? decision.handling.rule : decision.outcome;
  });
  return [...fates].flatMap(([fate, alike]) => {
    const apart = alike.splice(0, fate === "filtered" ? MAX_FILTERED : 0);
    return [...apart, ...asOne(alike)];
  });
}

/** An arrival that lists them all. It carries the first one's item, so a filter treats it as it does that item. */
function asOne(arrivals: WatchArrival[]): WatchArrival[] {
  const lines = arrivals.map(({ scope }) => `- ${headlineOf("item" in scope && scope.item, " ")}`);
  const rest = { count: arrivals.length, list: clip(lines.join("\n"), MAX_LIST) };
  return arrivals.slice(0, 1).map((first) => ({ ...first, raw: { ...first.raw, rest }, isFolded: true }));
}
