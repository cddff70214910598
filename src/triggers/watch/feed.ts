import { parseFeed } from "feedsmith";
import { RouseError } from "../../lib/errors.ts";
import { groupBy } from "../../lib/groups.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Fetched } from "./fetch.ts";
import { textOfSnippet } from "./html.ts";
import type { Listed } from "./sight.ts";
import { linkAndTitle } from "./sight.ts";

/** As the feed has it. */
type Written = Partial<Record<"id" | "title" | "link" | "summary" | "author" | "published", string>>;
type Parsed = ReturnType<typeof parseFeed<string>>;

const MAX_SUMMARY = 4000;
const MAX_LINE = 2000;
/** A shorter summary may well be that of another item too. */
const TELLING_SUMMARY = 40;
const END_OF_FEED = /<\/(\w+:)?(rss|feed|rdf)\s*>|<(\w+:)?feed\b[^<>]*\/>/i;

/** The items of an RSS, Atom or JSON feed, oldest first. */
export function readFeed({ text, url }: Fetched, redact: (text: string) => string): Listed[] {
  const parsed = parse(text);
  // Most feeds put their newest item first, which decides where dates do not.
  const items = itemsOf(parsed).reverse();
  if (items.every((item) => !Number.isNaN(timeOf(item)))) items.sort((a, b) => timeOf(a) - timeOf(b));
  const [isSharedId, isSharedLink, isSharedTrace] = [
    shared(items, idOf),
    shared(items, withLink),
    shared(items, traceOf),
  ];

  return items.map((item) => {
    // Some feeds give all their items one id. Only in Atom are two with the same id and link versions of one.
    const isTwin = parsed.format !== "atom" && isSharedLink(item);
    const id = isTwin
      ? `${withLink(item)} ${item.title ?? item.summary}`
      : isSharedId(item)
        ? withLink(item)
        : idOf(item);
    const trace = !isSharedTrace(item) && traceOf(item);
    return {
      id,
      aliases: [...linkAndTitle(item.link, item.title), ...(trace ? [trace] : [])],
      likeness: item.title,
      read: () => readable(item, url, redact),
    };
  });
}

const timeOf = ({ published = "" }: Written): number => (/\d{4}/.test(published) ? Date.parse(published) : Number.NaN);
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

function parse(text: string): Parsed {
  let parsed: Parsed;
  try {
    parsed = parseFeed(text);
  } catch {
    const isPage = /<html|<!doctype html/i.test(text.slice(0, 1000));
    const what = isPage ? "a web page, perhaps to log in, and no feed" : "no feed, or a broken one";
    throw new RouseError("not_a_feed", `the answer is ${what}`);
  }
  // One that is cut between two items parses as a shorter feed.
  if (parsed.format !== "json" && !END_OF_FEED.test(text)) throw new RouseError("cut_off", "the feed is cut off");
  return parsed;
}

function itemsOf({ format, feed }: Parsed): Written[] {
  switch (format) {
    case "rss":
      return (feed.items ?? []).map((item) => ({
        id: item.guid?.value,
        title: item.title,
        link: item.link ?? (item.guid?.isPermaLink !== false ? item.guid?.value?.match(/^https?:.*/)?.[0] : undefined),
        summary: item.description ?? item.content?.encoded,
        author: item.dc?.creators?.[0] ?? item.authors?.[0]?.name ?? item.authors?.[0]?.email,
        published: item.pubDate ?? item.dc?.dates?.[0],
      }));
    case "rdf":
      return (feed.items ?? []).map((item) => ({
        id: item.rdf?.about,
        title: item.title,
        link: item.link,
        summary: item.description ?? item.content?.encoded,
        author: item.dc?.creators?.[0],
        published: item.dc?.dates?.[0],
      }));
    case "atom":
      return (feed.entries ?? []).map((entry) => ({
        id: entry.id,
        title: /html/.test(entry.title?.type ?? "") ? entry.title?.value?.replace(/<[^<>]*>/g, "") : entry.title?.value,
        link: entry.links?.find(({ rel = "alternate" }) => rel === "alternate")?.href,
        summary: entry.summary?.value ?? entry.content?.value,
        author: (entry.authors ?? feed.authors)?.[0]?.name,
        published: entry.published ?? entry.updated,
      }));
    case "json":
      return (feed.items ?? []).map((item) => ({
        id: item.id,
        title: item.title,
        link: item.url,
        summary: item.summary ?? item.content_text ?? item.content_html,
        author: (item.authors ?? feed.authors)?.[0]?.name,
        published: item.date_published,
      }));
  }
}

/** Every field is text, so that no filter throws on one that is missing. */
function readable(item: Written, base: string, redact: (text: string) => string): Required<Written> {
  const line = (text = ""): string => clip(text.replace(/\s+/g, " ").trim(), MAX_LINE);
  const time = timeOf(item);
  return {
    id: line(idOf(item)),
    title: line(item.title),
    // A relative link takes on any secret in the feed's own address.
    link: line(item.link && (URL.canParse(item.link) ? item.link : redact(URL.parse(item.link, base)?.href ?? ""))),
    summary: clip(textOfSnippet(item.summary ?? ""), MAX_SUMMARY),
    author: line(item.author),
    published: Number.isNaN(time) ? line(item.published) : iso(time),
  };
}
