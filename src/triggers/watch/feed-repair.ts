import { fromBase64 } from "../../lib/bytes.ts";
import { RouseError } from "../../lib/errors.ts";

/** What looks like a tag in these is only text. */
const QUOTED = String.raw`<!\[CDATA\[[\s\S]*?(?:\]\]>|$)|<!--[\s\S]*?(?:-->|$)`;
const outsideQuotes = (pattern: RegExp): RegExp => new RegExp(`${QUOTED}|${pattern.source}`, "gi");

const VOID_TAG = outsideQuotes(/<(\/?)(br|hr|img|wbr|input|meta)((?:\s[^<>]*)?)>/);
const TEXT_FIELD = outsideQuotes(/(<(?:\w+:)?(?:title|summary|content)\s[^<>]*>)([\w+/=\s]+)(?=<\/)/);
const END_OF_ITEM = outsideQuotes(/(<\/(?:atom:|rss:)?(?:item|entry)\s*>)/);
const ITEM_OR_FIELD = outsideQuotes(
  /<(\/?)(item|entry)[\s>]|<(title|link|guid|id|description)>(?=\s*(?:[^\s<]|<!\[CDATA\[\s*[^\s\]]))/,
);

/** HTML's `<br>` has no end tag, so an XML parser would put all that follows inside it. */
export const closeVoidTags = (xml: string): string =>
  xml.replace(VOID_TAG, (whole, slash, name, attributes) =>
    !name || whole.endsWith("/>") ? whole : slash ? "" : `<${name}${attributes}/>`,
  );

/** Atom 0.3 says `mode="base64"`. Atom 1.0 implies it for media types other than text and XML. */
export const decodeBase64Fields = (xml: string): string =>
  xml.replace(TEXT_FIELD, (whole, tag = "", encoded) => {
    const isEncoded = /\smode=["']base64|\stype=["'](?!text\/)[\w.-]+\/[\w.+-]+(?<!xml)["']/i.test(tag);
    if (!isEncoded) return whole;
    let text: string;
    try {
      text = new TextDecoder().decode(fromBase64(encoded));
    } catch {
      return whole;
    }
    // A picture has no text.
    return tag + (text.includes("\ufffd") ? "" : text.replaceAll("&", "&amp;").replaceAll("<", "&lt;"));
  });

/** How many items with some text the feed has, to compare with what the parser found. */
export function countItems(xml: string, name: "item" | "entry"): number {
  let [count, isOpen] = [0, false];
  for (const [, slash, item, field] of xml.matchAll(ITEM_OR_FIELD)) {
    if (item) isOpen = item.toLowerCase() === name && !slash;
    if (field && isOpen) [count, isOpen] = [count + 1, false];
  }
  return count;
}

/** Turns a truncated feed into a valid one by keeping its complete items. */
export function closeAfterLastItem(start: string, isJson: boolean): string {
  const end = isJson ? endOfLastObject(start) : [...start.matchAll(END_OF_ITEM)].findLast(([, tag]) => tag);
  if (!end) throw new RouseError("too_large", "the answer is larger than 5 MB, with no whole item in the first 5 MB");
  const items = start.slice(0, end.index + end[0].length);
  const [, root = "", name] = /<((?:\w+:)?(rss|feed|rdf))[\s>]/i.exec(items) ?? [];
  return isJson ? `${items}]}` : `${items}${name?.toLowerCase() === "rss" ? "</channel>" : ""}</${root}>`;
}

/** The last brace that closes an object in a list of the outermost object. */
function endOfLastObject(json: string): RegExpExecArray | undefined {
  let [depth, isInString] = [0, false];
  let last: RegExpExecArray | undefined;
  for (const match of json.matchAll(/\\.|["[\]{}]/g)) {
    const [token] = match;
    if (token === '"') isInString = !isInString;
    else if (!isInString) depth += token === "{" || token === "[" ? 1 : -1;
    if (token === "}" && !isInString && depth === 2) last = match;
  }
  return last;
}
