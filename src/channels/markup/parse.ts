import { Lexer, type MarkedToken, type Token, Tokenizer, type Tokens } from "marked";
import { type MarkedText, mapOutside } from "../../lib/text.ts";
import type { Span } from "./span.ts";

type Look = Omit<Span, "text">;

/** Holds the place of outside text while the rest is parsed. Unicode reserves these two for such use. */
const SLOT = /\ufdd0(\d+)\ufdd1/g;
const SLOT_MARKS = /[\ufdd0\ufdd1]/g;
/** Even when escaped, a link of this length fits into one post on every channel. */
const MAX_LINK = 700;
/** Parsing takes quadratic time on a paragraph full of marks, and recurses on nested lists and quotes. */
const MAX_MARKS_IN_PARAGRAPH = 2000;
const TOO_DEEP = /^(?:[ \t]*(?:>|[-+*][ \t]|\d{1,9}[.)][ \t])){20}/m;

class ChatTokenizer extends Tokenizer {
  /** As a link definition, `[name]: value` would vanish, and it is more often a line of a log. */
  override def(): undefined {}
  /** A tag is only text, so it does not switch off the Markdown after it. */
  override html(): undefined {}
}

/** A Markdown reply as spans. The parser never sees the outside pieces, so they can neither open nor close markup. */
export function parse(reply: MarkedText): Span[] {
  const outside: string[] = [];
  const text = reply.text.toWellFormed().replace(SLOT_MARKS, "\ufffd");
  const markdown = mapOutside({ ...reply, text }, (piece) => `\ufdd0${outside.push(piece) - 1}\ufdd1`);
  if (isTangled(markdown)) return [{ text }];

  const fill = (slotted: string): string => slotted.replace(SLOT, (_, index) => outside[index] ?? "");
  const tokens = Lexer.lex(markdown, { gfm: true, tokenizer: new ChatTokenizer() });
  const spans = new Flattener(fill).blocks(tokens).filter((span) => span.text);
  return spans.some((span) => span.text.trim()) ? spans : [{ text }];
}

const isTangled = (markdown: string): boolean =>
  TOO_DEEP.test(markdown) ||
  markdown.split(/\n\s*\n/).some((paragraph) => paragraph.replace(/[^*_~[<]+/g, "").length > MAX_MARKS_IN_PARAGRAPH);

const joined = (items: Span[][], separator: string): Span[] =>
  items.flatMap((item, index) => (index ? [{ text: separator }, ...item] : item));

/** Puts `prefix` after each line break, except in code blocks. */
const indented = (spans: Span[], prefix: Span): Span[] =>
  spans.flatMap((span) =>
    span.pre
      ? span
      : span.text.split("\n").flatMap((text, index) => [...(index ? [{ text: "\n" }, prefix] : []), { ...span, text }]),
  );

class Flattener {
  constructor(readonly fill: (text: string) => string) {}

  blocks(tokens: Token[]): Span[] {
    const spans: Span[] = [];
    let gap = "";
    for (const token of tokens as MarkedToken[]) {
      if (token.type === "space") gap &&= /\n\s*\n/.test(token.raw) ? "\n\n" : gap;
      else {
        spans.push({ text: gap });
        for (const span of this.#block(token)) spans.push(span);
        gap = token.type === "checkbox" ? "" : token.raw.endsWith("\n\n") ? "\n\n" : "\n";
      }
    }
    return spans;
  }

  #block(token: MarkedToken): Span[] {
    switch (token.type) {
      case "heading":
        return this.#inline(token.tokens, { bold: true });
      case "paragraph":
        return this.#inline(token.tokens, {});
      case "code":
        return [{ text: this.fill(token.text), pre: true }];
      case "blockquote": {
        const mark = { text: "> ", quote: true };
        return [mark, ...indented(this.blocks(token.tokens), mark)];
      }
      case "list":
        return this.#list(token);
      case "table": {
        // Rows as lines: aligned columns do not survive a phone's width.
        const row = (cells: Tokens.TableCell[]): Span[] => {
          const contents = cells.map((cell) => this.#inline(cell.tokens, cell.header ? { bold: true } : {}));
          return joined(contents, " | ");
        };
        return joined([token.header, ...token.rows].map(row), "\n");
      }
      case "hr":
        return [{ text: "———" }];
      default:
        return this.#inline([token], {});
    }
  }

  #list({ items, ordered, start, loose }: Tokens.List): Span[] {
    const lines = items.map((item, index) => {
      const written = Number.parseInt(item.raw, 10);
      const bullet = ordered ? `${written === start ? written + index : written}. ` : "• ";
      return [{ text: bullet }, ...indented(this.blocks(item.tokens), { text: "   " })];
    });
    return joined(lines, loose ? "\n\n" : "\n");
  }

  #inline(tokens: Token[], look: Look): Span[] {
    const plain = (text: string): Span => ({ ...look, text: this.fill(text) });
    return (tokens as MarkedToken[]).flatMap((token) => {
      switch (token.type) {
        case "strong":
          return this.#inline(token.tokens, { ...look, bold: true });
        case "em":
          return this.#inline(token.tokens, { ...look, italic: true });
        case "del":
          // Single tildes are ranges and guesses, as in "1~2 days or 3~4".
          return token.raw.startsWith("~~")
            ? this.#inline(token.tokens, { ...look, strike: true })
            : [plain("~"), ...this.#inline(token.tokens, look), plain("~")];
        case "codespan":
          return { ...plain(token.text), code: true };
        case "link":
        case "image":
          return /^!?\[/.test(token.raw) ? this.#link(token, look) : plain(token.text);
        case "text":
          return token.tokens ? this.#inline(token.tokens, look) : plain(token.text);
        case "escape":
          return plain(token.text);
        case "br":
          return plain("\n");
        case "checkbox":
          return plain(token.checked ? "☑ " : "☐ ");
        default:
          return plain(token.raw);
      }
    });
  }

  #link({ href, text, tokens }: Tokens.Link | Tokens.Image, look: Look): Span[] {
    const target = this.fill(href);
    if (!text.trim() || this.fill(text) === target) return [{ ...look, text: target }];
    const link = target.replace(/[\s<>|"`\\]/g, encodeURIComponent);
    if (/^(https?:\/\/|mailto:)/i.test(link) && link.length <= MAX_LINK) return this.#inline(tokens, { ...look, link });
    return [...this.#inline(tokens, look), { ...look, text: ` (${target})` }];
  }
}
