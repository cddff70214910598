import type { Token } from "markdown-it";
import type { MarkedText } from "../../lib/text.ts";
import type { Markup, MarkupElement } from "../../types/markup.ts";
import { inlineSpans } from "./inline.ts";
import { tokenize } from "./markdown.ts";
import { codeOf, withSlots } from "./parse.ts";
import type { Span } from "./span.ts";

/** What the tokens lack: the outside pieces, and which bare addresses are not among those. */
interface Source {
  fill(slotted: string): string;
  addresses: Set<string>;
}

const ADDRESS = /(https?:\/\/[^\s<>()[\]`*"\ufdd0]{0,700}[\p{L}\p{N}/=_-])/u;

const TAGS = [
  ["code", "code"],
  ["strike", "s"],
  ["italic", "em"],
  ["bold", "strong"],
] as const;

/** A Markdown reply for the dashboard. As in a chat, outside text stays literal, and a picture becomes a link. */
export function markupOf(reply: MarkedText): Markup[] {
  const { markdown, fill } = withSlots(reply);
  const source = { fill, addresses: new Set(markdown.split(ADDRESS).filter((_, index) => index % 2)) };
  const root: MarkupElement = { tag: "div", children: [] };
  const open = [root];
  for (const token of tokenize(markdown) ?? []) {
    const parent = open.at(-1) ?? root;
    if (token.hidden) continue;
    if (token.nesting < 0) open.pop();
    else if (token.type === "inline") addInline(parent, token, source);
    else {
      const block = blockOf(token, source);
      parent.children.push(block);
      if (token.nesting > 0) open.push(block);
    }
  }
  return hasText(root) ? root.children : [reply.text];
}

const hasText = (node: Markup): boolean => (typeof node === "string" ? /\S/.test(node) : node.children.some(hasText));

function blockOf(token: Token, { fill }: Source): MarkupElement {
  if (token.tag === "code") return { tag: "pre", children: [fill(codeOf(token))] };
  const start = token.attrGet("start");
  return { tag: token.tag, start: start === null ? undefined : Number(start), children: [] };
}

function addInline(parent: MarkupElement, { children, meta }: Token, { fill, addresses }: Source): void {
  const content = inlineSpans(children ?? [], {}, fill)
    .flatMap((span) => withLinks(span, addresses))
    .map(elementOf);
  const cell = meta as { before: string; bold: boolean } | null;
  if (!cell) {
    for (const piece of content) parent.children.push(piece);
    return;
  }
  // The parser gives a table as a paragraph of cells, each with the mark that comes before it.
  parent.tag = "table";
  if (cell.before !== " | ") parent.children.push({ tag: "tr", children: [] });
  (parent.children.at(-1) as MarkupElement).children.push({ tag: cell.bold ? "th" : "td", children: content });
}

function withLinks(span: Span, addresses: Set<string>): Span[] {
  if (span.link || span.code) return [span];
  return span.text
    .split(ADDRESS)
    .filter(Boolean)
    .map((text) => ({ ...span, text, link: addresses.has(text) ? text : undefined }));
}

function elementOf(span: Span): Markup {
  const styled = TAGS.reduce<Markup>(
    (inner, [style, tag]) => (span[style] ? { tag, children: [inner] } : inner),
    span.text,
  );
  return span.link ? { tag: "a", href: span.link, children: [styled] } : styled;
}
