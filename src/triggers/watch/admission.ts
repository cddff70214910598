import { startOfJson } from "../../lib/json.ts";
import { checksum, clip, concat, foreign, own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Admission, Arrival } from "../kind.ts";
import type { Rendered } from "../template.ts";
import { render } from "../template.ts";
import type { Redact } from "./address.ts";
import { hideKeyShapes, withoutCredentials, withoutKeysOf } from "./address.ts";
import type { WatchEntry } from "./schema.ts";
import { watchList } from "./schema.ts";

export interface Change {
  before: unknown;
  after: unknown;
  diff: string;
}

type Scope = { item: unknown } | { change: Change };

export interface WatchArrival extends Arrival {
  scope: Scope;
  /** Only the item's id is new. */
  isRepeat?: boolean;
  raw: Scope & {
    triggerType: "watch";
    watchId: string;
    /** The URL of the changed page, without its query. Unset if its path holds a secret. */
    url?: string;
    /** Set when this arrival stands for many items. Its own item is the first of them. */
    rest?: { count: number; list: string };
  };
}

const MAX_VALUE = 50_000;
/** Enough to say what an item is about, and still a short post. */
const SHOWN_SUMMARY = 500;
const SOURCE_KEYS = ["type", "url", "select", "ignore", "items", "key", "event", "arguments"];

/** The source of a cursor of version 1, whose URL has its credentials. */
export const formerSourceOf = (entry: WatchEntry): string =>
  JSON.stringify(SOURCE_KEYS.map((key) => Reflect.get(entry, key)));

/** What a watch looks at. Renewing a credential does not change that. */
export function sourceOf(entry: WatchEntry, redact: Redact = String): string {
  // `redact` would hide all of an MCP server's path, which also tells servers apart.
  const url = withoutCredentials(entry.url, entry.type === "mcp" ? hideKeyShapes : redact);
  return formerSourceOf({ ...entry, url }) + (entry.type === "page" && entry.sort ? " sorted" : "");
}

/** `id` tells arrivals apart only within one source: item 7 at a new address is no duplicate of the old one's. */
export const arrivalOf = (entry: WatchEntry, id: string, scope: Scope, url?: string): WatchArrival => ({
  id: `${checksum(sourceOf(entry))}-${id}`,
  timestamp: iso(Date.now()),
  scope,
  raw: { triggerType: "watch", watchId: entry.id, ...scope, url },
});

/** A value that fits a row. Of a large object the short fields stay whole, so that filters still find them. */
export function fitted(value: unknown, limit: number = MAX_VALUE): unknown {
  const start = startOfJson(value, limit * 2);
  if (start.length <= limit * 2) return value;
  if (limit < MAX_VALUE || typeof value !== "object" || Array.isArray(value))
    return `${(typeof value === "string" ? value : start).slice(0, limit)}… [cut]`;
  const fields = Object.entries(value as object).slice(0, 100);
  return Object.fromEntries(fields.map(([key, field]) => [key.slice(0, 100), fitted(field, limit / 100)]));
}

function defaultText(entry: WatchEntry, { scope, raw: { url, rest } }: WatchArrival): Rendered {
  const name = entry.name ?? entry.id;
  const rendered = (heading: string, text: string): Rendered => ({
    ...concat([own(heading), foreign(withoutKeysOf(entry.url, text))]),
    warnings: [],
  });
  if (rest) return rendered(`${name} has ${rest.count} more new ${rest.count === 1 ? "item" : "items"}:\n`, rest.list);
  if ("change" in scope) return rendered(`${name} has changed:\n`, [scope.change.diff, url].filter(Boolean).join("\n"));
  if (entry.type === "calendar") return rendered(`Coming up in ${name}: `, meetingOf(scope.item));
  if (entry.type === "feed") return rendered(`New in ${name}: `, headlineOf(scope.item, "\n") + summaryOf(scope.item));
  return rendered(
    entry.type === "mcp" ? `${entry.event} from ${name}: ` : `New in ${name}: `,
    render("{item}", scope).text,
  );
}

function meetingOf(item: unknown): string {
  const { title, start, end, location, description } = Object(item);
  const [from, to] = [start, end].map((time) => String(time).slice(0, 16).replace("T", " ")) as [string, string];
  const time = from === to ? from : `${from} to ${to.replace(from.slice(0, 11), "")}`;
  return [title || "(no title)", time, location, description].filter(Boolean).join("\n");
}

/** An item's title and link, or failing those the start of it. */
export function headlineOf(item: unknown, separator: string): string {
  const { title, link, summary } = Object(item);
  const words = [title || summary?.slice?.(0, 300), link].filter((part) => part && typeof part === "string");
  return words.join(separator) || startOfJson(item, 300).slice(0, 300);
}

/** A title such as "v2.1" or "Service disruption" says too little. With no title, the headline has the summary. */
function summaryOf(item: unknown): string {
  const { title, summary } = Object(item);
  return title && summary && summary !== title ? `\n${clip(summary, SHOWN_SUMMARY)}` : "";
}

export const watchAdmission: Admission<WatchEntry, WatchArrival> = {
  name: "watch",
  list: watchList,
  trust: "outside",
  defaultText,
  isEcho: ({ isRepeat }) => Boolean(isRepeat),
  screen: (_, { isRepeat }) =>
    isRepeat ? { matched: false, reason: "it repeats an earlier item under a new id" } : { matched: true },
};
