import type { AnyNode, Element } from "domhandler";
import { isTag, isText } from "domhandler";
import { DomUtils, parseDocument } from "htmlparser2";
import { keepFiguresApart } from "../../lib/html.ts";

const MAX_SNIPPET = 20_000;

/** Feeds often declare HTML as text, and the reverse. Plain text keeps its `Vec<T>` and `a<b`. */
const MARKUP = /<\/[a-z]\w*>|<(a|p|br|hr|img|li|div)(\s[^<>]*)?\/?>/i;

const names = (...lists: string[]): Set<string> => new Set(lists.join(" ").split(" "));
const UNSEEN = names("script style svg title template noscript noembed noframes iframe");
const CELLS = names("td th button");
const BLOCKS = names(
  "address article aside blockquote br caption center dd details dialog div dl dt fieldset figcaption figure footer",
  "form h1 h2 h3 h4 h5 h6 header hr legend li main menu nav ol option p pre section summary table tr ul",
);
/** The attributes that hold an element's address or content. */
const CONTENT_ATTRIBUTES = ["href", "src", "url", "data", "content", "value"];

interface Reading {
  selected?: Set<AnyNode>;
  ignored?: Set<AnyNode>;
  /** XML has a line for each element. Read as HTML, a feed would lose its titles. */
  xmlMode?: boolean;
}

/** What a reader sees of a node, with the address or content of each selected element. It needs `tidy`. */
export function textOf(root: AnyNode, { selected, ignored, xmlMode }: Reading = {}): string {
  const pieces: string[] = [];
  const todo: [node: AnyNode | string, keepsLines: boolean][] = [[root, Boolean(xmlMode)]];
  for (let next = todo.pop(); next; next = todo.pop()) {
    const [node, keepsLines] = next;
    if (typeof node === "string") pieces.push(node);
    else if (isText(node)) pieces.push(keepsLines ? node.data : node.data.replaceAll("\n", " "));
    else if (!ignored?.has(node)) {
      const name = isTag(node) ? node.name : "";
      const gap = name && (xmlMode || BLOCKS.has(name)) ? "\n" : CELLS.has(name) ? " " : "";
      const isSelected = isTag(node) && selected?.has(node);
      pieces.push(gap);
      todo.push([(isSelected ? attributesOf(node) : "") + gap, false]);
      // A title is no part of a page's text, unless it is asked for.
      if (!xmlMode && UNSEEN.has(name) && !(isSelected && name === "title")) continue;
      for (const child of DomUtils.getChildren(node).toReversed()) todo.push([child, keepsLines || name === "pre"]);
    }
  }
  return pieces.join("");
}

const attributesOf = ({ attribs }: Element): string =>
  CONTENT_ATTRIBUTES.map((name) => (attribs[name] ? ` ${attribs[name]} ` : "")).join("");

/** Not a lone space: replacing each of those in a large page takes more memory than a Worker has. */
const BLANKS = /(?! [^\s\p{Cc}\u200b])[\s\p{Cc}\u200b]+/gu;

export const tidy = (text: string): string =>
  text
    .split("\n")
    .map((line) => line.replace(BLANKS, " ").trim())
    .filter(Boolean)
    .join("\n");

export const withoutTags = (html: string): string => keepFiguresApart(html).replace(/<[^<>]*>/g, "");

/** Many feeds escape their text twice. */
export function withoutEntities(text: string): string {
  if (!/&#?\w+;/.test(text)) return text;
  return DomUtils.textContent(parseDocument(text.replace(/&(?!#?\w+;)/g, "&amp;").replaceAll("<", "&lt;")));
}

/** Of the start of a short piece, such as a summary. */
export function textOfSnippet(text: string): string {
  const start = text.slice(0, MAX_SNIPPET);
  return MARKUP.test(start) ? tidy(textOf(parseDocument(keepFiguresApart(start)))) : withoutEntities(start);
}
