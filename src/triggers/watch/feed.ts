import { RouseError } from "../../lib/errors.ts";
import { groupBy } from "../../lib/groups.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Redact } from "./address.ts";
import { instantOf } from "./dates.ts";
import type { Fields, Written } from "./feed-formats.ts";
import { parseFeed } from "./feed-formats.ts";
import type { Fetched } from "./fetch.ts";
import { textOfSnippet, withoutEntities } from "./html.ts";
import type { Listed } from "./sight.ts";
import { linkAndTitle } from "./sight.ts";

const MAX_SUMMARY = 4000;
const MAX_LINE = 2000;
/** A shorter summary is too likely to be shared by another item. */
const MIN_DISTINCT_SUMMARY = 40;

/** `time` is NaN if it has no date that can be read. */
type Item = Written & { time: number };

/** The items of an RSS, Atom or JSON feed, oldest first. */
export function readFeed({ text, url, isCut }: Fetched, redact: Redact): Listed[] {
  const feed = parseFeed(text, isCut);
  const written = feed.items.map((item) => ({ ...item, time: instantOf(fieldOf(item, "published")) }));
  const dated = written.filter(isDated);
  const rises = dated.filter(({ time }, at) => time > (dated[at - 1]?.time ?? time)).length;
  if (isCut && rises >= dated.length / 2 && rises > 0)
    throw new RouseError("too_large", "the feed is larger than 5 MB, and has its newest items at the end");

  const items = oldestFirst(written);
  const [isSharedId, isSharedLink, isSharedTitle, isSharedTrace] = [
    shared(items, idOf),
    shared(items, withLink),
    shared(items, withTitle),
    shared(items, traceOf),
  ];
  return items.map((item) => {
    // Some feeds give all their items one id. Only in Atom are two with the same id and link versions of one.
    const isTwin = feed.format !== "atom" && isSharedLink(item);
    const id = isTwin ? withTitle(item) : isSharedId(item) ? withLink(item) : idOf(item);
    const trace = !isSharedTrace(item) && traceOf(item);
    const [link, title, ...more] = (["link", "title", "published", "summary"] as const).map((name) =>
      fieldOf(item, name),
    );
    return {
      id: isTwin && isSharedTitle(item) ? withDate(item) : id,
      alias: item.id === undefined ? withDate(item) : undefined,
      fingerprints: [...linkAndTitle(link, title, ...more, item.content), ...(trace ? [trace] : [])],
      likeness: item.title ?? item.summary,
      former: { id, aliases: [...linkAndTitle(item.link, item.title), ...(trace ? [trace] : [])] },
      read: () => readable(item, url, redact),
    };
  });
}

/** Most feeds put their newest item first, which decides for those that have no date. */
function oldestFirst(items: Item[]): Item[] {
  const reversed = items.toReversed();
  const dated = reversed.filter(isDated).sort((a, b) => a.time - b.time);
  let next = 0;
  return reversed.map((item) => (isDated(item) ? (dated[next++] as Item) : item));
}

const isDated = ({ time }: Item): boolean => !Number.isNaN(time);
const fieldOf = (item: Written, name: keyof Fields): string => item[name] ?? item.fallbacks?.[name] ?? "";

const idOf = ({ id, link, title = "", summary = "", fallbacks }: Written): string =>
  id ?? link ?? (title || summary || !fallbacks ? `${title} ${summary}` : idOf(fallbacks));
const withLink = (item: Written): string => `${idOf(item)} ${item.link}`;
const withTitle = (item: Written): string => `${withLink(item)} ${item.title ?? item.summary}`;
const withDate = (item: Written): string => `${withTitle(item)} ${fieldOf(item, "published") || item.summary}`;

/** A URL id often contains the headline, and changes with it. This fingerprint survives such an edit. */
function traceOf(item: Written): string {
  const { published, summary = "", link } = item;
  const lasting = summary.length >= MIN_DISTINCT_SUMMARY ? summary : link && link + summary;
  return published && lasting && /^https?:/.test(idOf(item)) ? JSON.stringify({ published, lasting }) : "";
}

function shared(items: Written[], keyOf: (item: Written) => string): (item: Written) => boolean {
  const groups = groupBy(items, keyOf);
  return (item) => groups.get(keyOf(item))?.length !== 1;
}

/** Every field is text, so that no filter throws on one that is missing. */
function readable(item: Item, url: string, redact: Redact): Fields {
  const line = (text: string): string => clip(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), MAX_LINE);
  const link = fieldOf(item, "link");
  const base = (item.bases ?? []).reduce<string>((outer, inner = "") => URL.parse(inner, outer)?.href ?? outer, url);
  return {
    id: line(idOf(item)),
    title: line(withoutEntities(fieldOf(item, "title"))),
    // A relative link takes on any secret in the feed's own address.
    link: line(!link || URL.canParse(link) ? link : redact(URL.parse(link, base)?.href ?? "")),
    summary: clip(textOfSnippet(fieldOf(item, "summary")), MAX_SUMMARY),
    author: line(withoutEntities(fieldOf(item, "author"))),
    published: isDated(item) ? iso(item.time) : line(fieldOf(item, "published")),
  };
}
