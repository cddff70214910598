import type { Token } from "markdown-it";
import { type MarkedText, mapOutside } from "../../lib/text.ts";
import { inlineSpans } from "./inline.ts";
import { tokenize } from "./markdown.ts";
import { append, type Span } from "./span.ts";

/** Holds the place of outside text while the rest is parsed. Unicode reserves these two for such use. */
const SLOT = /\ufdd0(\d+)\ufdd1/g;
const SLOT_MARKS = /[\ufdd0\ufdd1]/g;
/** Deeper lists and quotes are not indented further, or their margins would outgrow the text. */
const MAX_MARGINS = 6;
const QUOTE: Span = { text: "> ", quote: true };
const INDENT: Span = { text: "   " };

/** Hides the outside pieces from the parser, so that they can neither open nor close markup. `fill` puts them back. */
export function withSlots(reply: MarkedText): { text: string; markdown: string; fill(slotted: string): string } {
  const outside: string[] = [];
  const text = reply.text.toWellFormed().replace(SLOT_MARKS, "\ufffd");
  const markdown = mapOutside({ ...reply, text }, (piece) => `\ufdd0${outside.push(piece) - 1}\ufdd1`);
  const fill = (slotted: string): string => slotted.replace(SLOT, (_, index) => outside[index] ?? "");
  return { text, markdown, fill };
}

/** What follows a fence's marks names the language, unless it is the only text there, or is plainly words. */
export function codeOf({ info, content }: Token): string {
  const firstLine = /^[ -~]*$/.test(info) && (content || !info.trim()) ? "" : `${info.trim()}\n`;
  return firstLine + content.replace(/\n$/, "");
}

/** A Markdown reply as spans. */
export function parse(reply: MarkedText): Span[] {
  const { text, markdown, fill } = withSlots(reply);
  const page = new Page(markdown.split(/\r\n?|\n/), fill);
  for (const token of tokenize(markdown) ?? []) page.add(token);
  return page.spans.some((span) => span.text.trim()) ? page.spans : [{ text }];
}

/** Lays blocks out as lines. */
class Page {
  readonly spans: Span[] = [];
  /** What starts each line inside the open quotes and list items. */
  readonly #margins: Span[] = [];
  /** The open lists, each with the number that its first item has and the count of its items. */
  readonly #lists: { start?: string; items: number }[] = [];
  /** The block that opened last has no content yet, so the next one starts on its line. */
  #isLineFresh = true;
  #previous: Token | undefined;

  constructor(
    private readonly lines: string[],
    private readonly fill: (text: string) => string,
  ) {}

  add(token: Token): void {
    const { type, nesting } = token;
    if (type === "inline") this.#addInline(token);
    else if (type.endsWith("_list_open")) this.#lists.push({ items: 0 });
    else if (type.endsWith("_list_close")) this.#lists.pop();
    else if (nesting >= 0) this.#open(token);
    else {
      if (type === "blockquote_close" || type === "list_item_close") this.#margins.pop();
      this.#isLineFresh = false;
    }
    if (type !== "paragraph_open") this.#previous = token;
  }

  #open(token: Token): void {
    const { type, info, map } = token;
    const isAfterBlank = /^[\s>]*$/.test(this.lines[(map?.[0] ?? 0) - 1] ?? "");
    if (!this.#isLineFresh) this.#write({ text: isAfterBlank ? "\n\n" : "\n" });
    this.#isLineFresh = token.nesting > 0;

    if (type === "blockquote_open") this.#setIn(QUOTE, QUOTE);
    else if (type === "list_item_open") this.#setIn({ text: this.#bullet(info) }, INDENT);
    else if (type === "hr") this.#write({ text: "———" });
    else if (type === "fence" || type === "code_block") this.#write({ text: this.fill(codeOf(token)), pre: true });
  }

  #setIn(mark: Span, margin: Span): void {
    this.#write(mark);
    this.#margins.push(margin);
  }

  /** Items that all have the first one's number are counted up. */
  #bullet(written: string): string {
    const list = this.#lists.at(-1);
    if (!written || !list) return "• ";
    list.start ??= written;
    const index = list.items++;
    return `${Number(written) + (written === list.start ? index : 0)}. `;
  }

  #addInline({ children, meta }: Token): void {
    const { before = "", bold = this.#previous?.type === "heading_open" } = (meta ?? {}) as {
      before?: string;
      bold?: boolean;
    };
    const [first] = children ?? [];
    if (first?.type === "text" && this.#previous?.type === "list_item_open") {
      first.content = first.content.replace(/^\[([ xX])\] /, (_, mark) => (mark === " " ? "☐ " : "☑ "));
    }
    this.#write({ text: before });
    for (const span of inlineSpans(children ?? [], bold ? { bold } : {}, this.fill)) this.#write(span);
  }

  #write(span: Span): void {
    const lines = span.pre || this.#margins.length === 0 ? [span.text] : span.text.split("\n");
    for (const [index, text] of lines.entries()) {
      if (index > 0)
        for (const lead of [{ text: "\n" }, ...this.#margins.slice(0, MAX_MARGINS)]) append(this.spans, lead);
      append(this.spans, { ...span, text });
    }
  }
}
