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

export function readPage({ select, ignore }: PageWatch, { text, type }: Fetched): Content {
  if (!/^$|^text\/|xml|json/.test(type)) throw new RouseError("not_a_page", `the answer is ${type}, and no page`);
  const isPlain = !select && !ignore && /plain|markdown|csv|json/.test(type);
  const matches = isPlain ? [text] : textsIn(text, select, ignore);
  if (matches.length === 0) throw new RouseError("no_match", `the selector "${select}" matches nothing`);
  const parts = matches.map(tidy).filter(Boolean);
  if (parts.length === 0) throw new RouseError("empty_page", `${select ? `"${select}"` : "the page"} has no text`);
  // Neither line breaks nor the order of the matches make a change.
  const flat = parts.map((part) => part.replaceAll("\n", " "));
  return { essence: flat.sort().join("\n"), text: parts.join("\n") };
}
