import { ParseError, parseAtomFeed, parseJsonFeed, parseRdfFeed, parseRssFeed } from "feedsmith";
import { RouseError } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";
import { extensionsOf } from "./feed-extensions.ts";
import { closeAfterLastItem, closeVoidTags, countItems, decodeBase64Fields } from "./feed-repair.ts";
import { withoutTags } from "./html.ts";

export type Fields = Record<"id" | "title" | "link" | "summary" | "author" | "published", string>;

export interface Written extends Partial<Fields> {
  /** Atom's `xml:base`, the outer one first. */
  bases?: (string | undefined)[];
  /** Its full text, where that is apart from the summary. */
  content?: string;
  /** What stands in for the fields that it lacks. */
  fallbacks?: Partial<Fields>;
}

type Format = keyof typeof ITEMS_OF;

const ITEMS_OF = {
  rss: (text: string): Written[] =>
    (parseRssFeed(text).items ?? []).map((item) => ({
      id: item.guid?.value,
      title: item.title,
      link:
        item.link ??
        (item.guid?.isPermaLink !== false ? item.guid?.value?.match(/^https?:.*/)?.[0] : undefined) ??
        item.enclosures?.[0]?.url,
      summary: item.description ?? item.content?.encoded,
      author: item.dc?.creators?.[0] ?? item.authors?.[0]?.name ?? item.authors?.[0]?.email,
      published: item.pubDate ?? item.dc?.dates?.[0],
      content: item.content?.encoded,
      fallbacks: extensionsOf(item),
    })),

  rdf: (text: string): Written[] =>
    // The library would leave out an item that the table of contents does not name.
    (parseRdfFeed(text.replace(/<items>[\s\S]*?(<\/items>|$)/, "")).items ?? []).map((item) => ({
      id: item.rdf?.about,
      title: item.title,
      link: item.link,
      summary: item.description ?? item.content?.encoded,
      author: item.dc?.creators?.[0],
      published: item.dc?.dates?.[0],
      content: item.content?.encoded,
      fallbacks: extensionsOf(item, item.rdf?.about),
    })),

  atom(text: string): Written[] {
    const feed = parseAtomFeed(decodeBase64Fields(text));
    return (feed.entries ?? []).map(({ title, links = [], ...entry }) => {
      const alternates = links.filter(({ rel = "alternate" }) => rel === "alternate");
      return {
        id: entry.id,
        title: title?.type?.includes("html") ? withoutTags(title.value ?? "") : title?.value,
        link: (alternates.find(({ type }) => type === "text/html") ?? alternates[0])?.href,
        bases: [feed.xml?.base, entry.xml?.base],
        summary: entry.summary?.value ?? entry.content?.value,
        author: (entry.authors ?? feed.authors)?.[0]?.name,
        published: entry.published ?? entry.updated,
        content: entry.content?.value,
        fallbacks: extensionsOf(
          entry,
          entry.content?.src,
          links.find(({ rel }) => rel === "enclosure")?.href,
          entry.id,
        ),
      };
    });
  },

  json(text: string): Written[] {
    // The library's own parsing would round a long id.
    const feed = parseJsonFeed(parseJson(text));
    return (feed.items ?? []).map((item) => ({
      id: item.id,
      title: item.title,
      link: item.url ?? item.external_url,
      summary: item.summary ?? item.content_text ?? item.content_html,
      author: (item.authors ?? feed.authors)?.[0]?.name,
      published: item.date_published,
      content: item.content_text ?? item.content_html,
      fallbacks: { ...extensionsOf({}, item.attachments?.[0]?.url, item.id), published: item.date_modified },
    }));
  },
};

const END_OF_FEED = /<\/(\w+:)?(rss|feed|rdf)\s*>|<(\w+:)?feed\b[^<>]*\/>/i;

/** Detects the format by the outermost tag. The library looks anywhere, so quoted markup misleads it. */
function formatOf(text: string): Format {
  if (/^\s*\{/.test(text)) return "json";
  const root = /<(?:\w+:)?(rss|feed|rdf)[\s>]/i.exec(text)?.[1]?.toLowerCase();
  return root === "rss" || root === "rdf" ? root : "atom";
}

function itemsIn(format: Format, text: string): Written[] {
  try {
    return ITEMS_OF[format](text);
  } catch (error) {
    // The library refuses an empty feed that has no title either.
    if (error instanceof ParseError && !/<(\w+:)?(item|entry)\b/i.test(text)) return [];
    const isPage = /<html|<!doctype html/i.test(text.slice(0, 1000));
    const what = isPage ? "a web page, perhaps to log in, and no feed" : "no feed, or a broken one";
    throw new RouseError("not_a_feed", `the answer is ${what}`);
  }
}

/** The items of an RSS, Atom or JSON feed, in its own order. `isCut` says that `written` is only its start. */
export function parseFeed(written: string, isCut: boolean): { format: Format; items: Written[] } {
  const format = formatOf(written);
  const text = isCut ? closeAfterLastItem(written, format === "json") : written;
  if (format === "json") return { format, items: itemsIn(format, text) };
  const items = itemsIn(format, closeVoidTags(text));
  // A feed that is truncated between two items would parse as a shorter feed.
  const end = text.slice(Math.max(text.lastIndexOf("</item>"), text.lastIndexOf("</entry>"), 0));
  if (!END_OF_FEED.test(end)) throw new RouseError("cut_off", "the feed is cut off");
  const count = countItems(text, format === "atom" ? "entry" : "item");
  if (items.length < count)
    throw new RouseError("broken_feed", `the feed's tags do not match: ${items.length} of ${count} items can be read`);
  return { format, items };
}

/** Whether stray HTML tags hide some of a feed's items from the parser, unless they are closed first. */
export function hidesItems(text: string): boolean {
  const format = formatOf(text);
  try {
    return format !== "json" && itemsIn(format, text).length < countItems(text, format === "atom" ? "entry" : "item");
  } catch {
    return false;
  }
}
