import { RouseError } from "../../lib/errors.ts";
import type { Fetched } from "./fetch.ts";
import { textsIn } from "./html.ts";
import type { PageWatch } from "./schema.ts";
import type { Content } from "./sight.ts";

const tidy = (text: string): string =>
  text
    .split("\n")
    .map((line) => line.replace(/[\s\p{Cc}\u200b]+/gu, " ").trim())
    .filter(Boolean)
    .join("\n");

export function readPage(entry: PageWatch, { text, type }: Fetched): Content {
  const { select, ignore } = entry;
  // A file store calls whatever it does not know a stream of bytes.
  const isText =
    /^$|^text\/|\b(xml|json|yaml|javascript)$/.test(type) || (/octet-stream/.test(type) && !text.includes("\0"));
  if (!isText) throw new RouseError("not_a_page", `the answer is ${type}, and no page`);
  const isPlain = !select && !ignore && !/^$|html|xml/.test(type);
  const matches = isPlain ? [text] : textsIn(text, entry, /(?<!xhtml\+)xml$/.test(type));
  if (matches.length === 0) throw new RouseError("no_match", `the selector "${select}" matches nothing`);
  const parts = matches.map(tidy).filter(Boolean);
  if (parts.length === 0) throw new RouseError("empty_page", `${select ? `"${select}"` : "the page"} has no text`);
  // Neither line breaks nor the order of the matches make a change.
  const flat = parts.map((part) => part.replaceAll("\n", " "));
  return { essence: flat.sort().join("\n"), text: parts.join("\n") };
}
