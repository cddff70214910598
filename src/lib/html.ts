import type { DomNode, FormatCallback } from "html-to-text";

const MAX_HTML = 1_000_000;
/** The parser's time grows with the square of the tags that are left open. */
const MAX_TAGS = 20_000;
/** Each of these rewrites all the text inside it, so only the outer ones do. */
const REWRITING: Record<string, string> = { blockquote: "blockquote", ul: "unorderedList", ol: "orderedList" };
const MAX_REWRITES = 3;

const rewritesAround = ({ parent }: DomNode): number =>
  parent ? Number(Object.hasOwn(REWRITING, parent.name ?? "")) + rewritesAround(parent) : 0;

const setIn: FormatCallback = (element, walk, builder, options) => {
  const format = rewritesAround(element) < MAX_REWRITES ? REWRITING[element.name ?? ""] : undefined;
  builder.options.formatters?.[format ?? "block"]?.(element, walk, builder, options);
};

const TAGS_BETWEEN_DIGITS = /(?<=\d)(?:<\/?[a-z][^<>]*>){1,20}(?=\d)/gi;
/** Editors and search results put these in the middle of a number. */
const WITHIN_A_NUMBER = /<\/?(?:b|strong|i|em|u|mark|font|wbr|span)\b[^<>]*>/gi;
const STYLED_SPAN = /<span\b[^<>]*(?:class=|vertical-align|font-size: ?(?:[\d.]+(?:%|em)|(?:x+-)?small))/i;
const MAX_LOOKBACK = 200;

/** Puts a space between figures that only their style keeps apart, as in `$19<sup>99</sup>`. */
export const keepFiguresApart = (html: string): string =>
  html.replace(TAGS_BETWEEN_DIGITS, (tags, at: number) => {
    const before = html.slice(Math.max(at - MAX_LOOKBACK, 0), at);
    const closedTag = /^<\/span/i.test(tags) ? before.slice(before.lastIndexOf("<")) : "";
    return tags.replace(WITHIN_A_NUMBER, "") || STYLED_SPAN.test(closedTag + tags) ? ` ${tags}` : tags;
  });

export async function htmlToText(html: string): Promise<string> {
  const { convert } = await import("html-to-text");
  // A picture that is written into the page would use up the limit before the text begins.
  const page = html.replace(/;base64,[\w+/=]+/g, "").slice(0, MAX_HTML);
  return convert(keepFiguresApart(page.split("<", MAX_TAGS + 1).join("<")), {
    wordwrap: false,
    limits: { maxDepth: 200 },
    formatters: { setIn },
    selectors: [
      { selector: "img", format: "skip" },
      { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
      ...Object.keys(REWRITING).map((selector) => ({ selector, format: "setIn" })),
      // Mail is laid out in tables, whose cells would otherwise run together.
      ...["td", "th", "dt", "dd"].map((selector) => ({ selector, format: "block" })),
    ],
  });
}
