import { groupBy } from "../../lib/groups.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Fields, Written } from "./feed-formats.ts";
import { parseFeed } from "./feed-formats.ts";
import type { Fetched } from "./fetch.ts";
import { textOfSnippet, withoutEntities } from "./html.ts";
import type { Listed } from "./sight.ts";
import { linkAndTitle } from "./sight.ts";

const MAX_SUMMARY = 4000;
const MAX_LINE = 2000;
/** A shorter summary may well be that of another item too. */
const TELLING_SUMMARY = 40;

/** The items of an RSS, Atom or JSON feed, oldest first. */
export function readFeed({ text, url }: Fetched, redact: (text: string) => string): Listed[] {
  const feed = parseFeed(text);
  const items = oldestFirst(feed.items);
  const [isSharedId, isSharedLink, isSharedTrace] = [
    shared(items, idOf),
    shared(items, withLink),
    shared(items, traceOf),
  ];

  return items.map((item) => {
    // Some feeds give all their items one id. Only in Atom are two with the same id and link versions of one.
    const isTwin = feed.format !== "atom" && isSharedLink(item);
    const id = isTwin
      ? `${withLink(item)} ${item.title ?? item.summary}`
      : isSharedId(item)
        ? withLink(item)
        : idOf(item);
    const trace = !isSharedTrace(item) && traceOf(item);
    return {
      id,
      aliases: [...linkAndTitle(item.link, item.title), ...(trace ? [trace] : [])],
      likeness: item.title ?? item.summary,
      read: () => readable(item, url, redact),
    };
  });
}

/** Most feeds put their newest item first, which decides for those that have no date. */
function oldestFirst(items: Written[]): Written[] {
  const reversed = items.toReversed();
  const dated = reversed.filter(isDated).sort((a, b) => timeOf(a) - timeOf(b));
  let next = 0;
  return reversed.map((item) => (isDated(item) ? (dated[next++] as Written) : item));
}

/** `Date.parse` alone finds a date in almost any text with a number. */
const timeOf = ({ published = "" }: Written): number => Date.parse(/\d{4}|\d:\d\d/.test(published) ? published : "");
const isDated = (item: Written): boolean => !Number.isNaN(timeOf(item));
const idOf = ({ id, link, title = "", summary = "" }: Written): string => id ?? link ?? `${title} ${summary}`;
const withLink = (item: Written): string => `${idOf(item)} ${item.link}`;

/** An id that is a URL often holds the headline, and changes with it. This is what such an edit leaves alone. */
function traceOf(item: Written): string {
  const { published, summary = "", link } = item;
  const lasting = summary.length >= TELLING_SUMMARY ? summary : link;
  return published && lasting && /^https?:/.test(idOf(item)) ? JSON.stringify({ published, lasting }) : "";
}

function shared(items: Written[], keyOf: (item: Written) => string): (item: Written) => boolean {
  const groups = groupBy(items, keyOf);
  return (item) => groups.get(keyOf(item))?.length !== 1;
}

/** Every field is text, so that no filter throws on one that is missing. */
function readable(item: Written, url: string, redact: (text: string) => string): Fields {
  const line = (text = ""): string => clip(text.replace(/[\s\p{Cc}]+/gu, " ").trim(), MAX_LINE);
  const { link = "", bases = [] } = item;
  const base = bases.reduce<string>((outer, inner = "") => URL.parse(inner, outer)?.href ?? outer, url);
  return {
    id: line(idOf(item)),
    title: line(withoutEntities(item.title ?? "")),
    // A relative link takes on any secret in the feed's own address.
    link: line(!link || URL.canParse(link) ? link : redact(URL.parse(link, base)?.href ?? "")),
    summary: clip(textOfSnippet(item.summary ?? ""), MAX_SUMMARY),
    author: line(withoutEntities(item.author ?? "")),
    published: isDated(item) ? iso(timeOf(item)) : line(item.published),
  };
}
