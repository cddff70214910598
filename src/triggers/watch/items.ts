import { RouseError } from "../../lib/errors.ts";
import { groupBy } from "../../lib/groups.ts";
import { clip } from "../../lib/text.ts";
import { decide } from "../decide.ts";
import type { WatchArrival } from "./admission.ts";
import { arrivalOf, headlineOf, watchAdmission } from "./admission.ts";
import { hashOf } from "./hash.ts";
import type { WatchEntry } from "./schema.ts";
import type { Listed } from "./sight.ts";

/** With four hashes each, they all stay among those that are kept. */
const MAX_ITEMS = 20_000;
/** They share one row. */
const MAX_HASHES = 100_000;
const MAX_MESSAGES = 100;
/** A filtered item wakes no one, but each costs written rows. */
const MAX_FILTERED = 1500;
const MAX_LIST = 20_000;
/** When this many items look familiar and none is known, the site has moved or renumbered them. */
const SIGNS_OF_A_MOVE = 5;

interface Hashed {
  /** Its id's, and then its aliases'. */
  names: [string, ...string[]];
  likeness: string[];
  read: Listed["read"];
}

async function hashed({ id, aliases, likeness, read }: Listed): Promise<Hashed> {
  const names: Hashed["names"] = [await hashOf(`id ${id}`)];
  for (const alias of aliases) names.push(await hashOf(`alias ${alias}`));
  return { names, likeness: likeness ? [await hashOf(`like ${likeness}`)] : [], read };
}

/**
 * The items that are new. `seen` has the hashes of all earlier ones, those that were listed last coming first.
 * Without it, this only sets the baseline.
 */
export async function newItems(
  entry: WatchEntry,
  listed: Listed[],
  seen: string | undefined,
  timezone: string,
): Promise<{ arrivals: WatchArrival[]; seen: string }> {
  if (listed.length > MAX_ITEMS) throw new RouseError("too_many", `the list has over ${MAX_ITEMS} items`);
  const items: Hashed[] = [];
  for (const item of new Map(listed.map((each) => [each.id, each])).values()) items.push(await hashed(item));
  const known = new Set(seen ? seen.split(" ") : []);
  const present = items.flatMap(({ names, likeness }) => [...names, ...likeness]);
  const remembered = [...new Set([...present, ...known])].slice(0, MAX_HASHES).join(" ");
  if (seen === undefined) return { arrivals: [], seen: remembered };

  const fresh = items.filter(({ names }) => !names.some((name) => known.has(name)));
  const familiar = new Set(fresh.flatMap(({ likeness }) => likeness.filter((hash) => known.has(hash))));
  const hasMoved = fresh.length === items.length && familiar.size >= SIGNS_OF_A_MOVE;
  const likelyNew = hasMoved ? fresh.filter(({ likeness }) => !likeness.some((hash) => familiar.has(hash))) : fresh;
  const single = new Set(likelyNew.slice(0, MAX_MESSAGES));
  const arrival = ({ names, read }: Hashed): WatchArrival => arrivalOf(entry, names[0], { item: read() });
  const rest = fresh.filter((item) => !single.has(item)).map(arrival);
  return { arrivals: [...[...single].map(arrival), ...folded(entry, rest, timezone)], seen: remembered };
}

/** One arrival for each rule's items. Filtered items stay apart, so that each can be replayed. */
function folded(entry: WatchEntry, arrivals: WatchArrival[], timezone: string): WatchArrival[] {
  const fates = groupBy(arrivals, (arrival) => {
    const decision = decide(watchAdmission, entry, arrival, timezone);
    return decision.outcome === "accepted" ? decision.handling.rule : decision.outcome;
  });
  return [...fates].flatMap(([fate, alike]) => {
    const apart = alike.splice(0, fate === "filtered" ? MAX_FILTERED : 0);
    if (alike.length === 0) return apart;
    const lines = alike.map(({ scope }) => `- ${headlineOf("item" in scope && scope.item, " ")}`);
    const rest = { count: alike.length, list: clip(lines.join("\n"), MAX_LIST) };
    // The list carries its first item, so the filter treats it as it does that item.
    const [first] = alike;
    return [...apart, { ...first, raw: { ...first.raw, rest }, isFolded: true }];
  });
}
