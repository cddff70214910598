import { runsOf, type Span, STYLES, type Style, textOf } from "./span.ts";

/** How one service spells each style. A style that it lacks is left out. */
export type Dialect = { [Name in Style]?: (inner: string, span: Span) => string } & {
  /** Makes text inert. `span` has its style. */
  escape(text: string, span: Span): string;
};

/** Spans in a service's markup. Whatever is opened is closed, so any slice of a reply is valid alone. */
export function write(spans: Span[], dialect: Dialect, depth = 0): string {
  const style = STYLES[depth];
  if (!style) return dialect.escape(textOf(spans), spans[0] as Span);
  let result = "";
  for (const run of runsOf(spans, style)) {
    const span = run[0] as Span;
    const inner = write(run, dialect, depth + 1);
    result += span[style] ? (dialect[style]?.(inner, span) ?? inner) : inner;
  }
  return result;
}

export const plain: Dialect = { escape: (text) => text, link: (label, { link }) => `${label} (${link})` };

export const escapeHtml = (text: string): string =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

export const unescapeHtml = (text: string): string =>
  text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");

/** Marks such as `*` hold only within a line, and only when they touch its text. */
export const eachLine = (text: string, wrap: (line: string) => string): string => text.replace(/\S(?:.*\S)?/g, wrap);

export const between =
  (mark: string) =>
  (inner: string): string =>
    eachLine(inner, (line) => mark + line + mark);

export const fenced = (code: string): string => `\`\`\`\n${code}\n\`\`\``;

/** Code has no escapes, so the backticks that would end it become a look-alike. */
export const keepInCode = (text: string, { pre }: Span): string =>
  text.replace(pre ? /`{3,}/g : /`+/g, (ticks) => "ˋ".repeat(ticks.length));

/** Changes the text around bare addresses, which the services link by themselves and which an escape would break. */
export const aroundUrls = (text: string, change: (text: string) => string): string =>
  text
    .split(/(\bhttps?:\/\/[\w.~:/?#@!$&+,;=%-]*[\w/=-])/i)
    .map((piece, index) => (index % 2 ? piece : change(piece)))
    .join("");
