import { selectAll } from "css-select";
import { compile } from "html-to-text";
import { DomHandler, DomUtils, Parser, parseDocument } from "htmlparser2";
import { RouseError } from "../../lib/errors.ts";
import type { PageWatch } from "./schema.ts";

/** The parser's time grows with the square of the depth, and its memory with the elements. */
const MAX_DEPTH = 500;
const MAX_ELEMENTS = 150_000;
const MAX_SNIPPET = 20_000;

/** Feeds often declare HTML as text, and the reverse. Plain text keeps its `Vec<T>` and `a<b`. */
const MARKUP = /<\/[a-z]\w*>|<(a|p|br|hr|img|li|div)(\s[^<>]*)?\/?>/i;

const as = (format: string, tags: string, options?: object) =>
  tags.split(" ").map((selector) => ({ selector, format, options }));

/** The library's defaults add addresses, numbers and padding, which would all show as changes. */
const convert = compile({
  wordwrap: false,
  limits: { maxDepth: MAX_DEPTH },
  // A browser also shows what follows `</body>`, and what follows a `<head>` that was never closed.
  baseElements: { selectors: [] },
  selectors: [
    ...as("skip", "img svg title template noscript iframe hr"),
    ...as("inline", "a"),
    ...as("block", "h1 h2 h3 h4 h5 h6 ul ol li dt dd blockquote table tr option"),
    ...as("block", "address caption details summary fieldset legend figure figcaption"),
    ...as("inlineSurround", "td th button", { prefix: " ", suffix: " " }),
  ],
});

class BoundedDom extends DomHandler {
  #elements = 0;

  override onopentag(name: string, attributes: Record<string, string>): void {
    if (++this.#elements > MAX_ELEMENTS || this.tagStack.length > MAX_DEPTH)
      throw new RouseError("too_complex", `the page has over ${MAX_ELEMENTS} elements, or ${MAX_DEPTH} levels of them`);
    super.onopentag(name, attributes);
  }
}

type Node = DomHandler["dom"][number];

/** The readable text of each part of a page that `select` matches, or of the whole. */
export function textsIn(html: string, { select, ignore }: PageWatch, xmlMode: boolean): string[] {
  const handler = new BoundedDom(null, { xmlMode });
  new Parser(handler, { xmlMode }).end(html);
  const root: Node = handler.root;
  const matching = (selector: string): Node[] => selectAll<Node, Node>(selector, root, { xmlMode });
  const matches = new Set(select ? matching(select) : [root]);
  const ignored = new Set(ignore ? matching(ignore) : []);
  // Emptied and not taken out, which would cost a search of its siblings each.
  for (const node of ignored) if (DomUtils.hasChildren(node)) node.children = [];
  const isCovered = ({ parent }: Node): boolean =>
    parent !== null && (matches.has(parent) || ignored.has(parent) || isCovered(parent));
  return [...matches].filter((node) => !isCovered(node)).map(xmlMode ? textOfXml : textOfHtml);
}

/** A title is no part of a page's text, unless it is asked for. */
const textOfHtml = (node: Node): string =>
  DomUtils.isTag(node) && node.name === "title"
    ? DomUtils.textContent(node)
    : convert(DomUtils.getOuterHTML(node, { encodeEntities: "utf8" }));

/** A line for each element. Read as HTML, a feed would lose its titles and all its CDATA. */
function textOfXml(node: Node): string {
  const children = DomUtils.getChildren(node);
  return children.some(DomUtils.isTag) ? children.map(textOfXml).join("\n") : DomUtils.textContent(node);
}

/** Many feeds escape their text twice. */
export function withoutEntities(text: string): string {
  if (!/&#?\w+;/.test(text)) return text;
  return DomUtils.textContent(parseDocument(text.replace(/&(?!#?\w+;)/g, "&amp;").replaceAll("<", "&lt;")));
}

/** Of the start of a short piece, such as a summary. */
export function textOfSnippet(text: string): string {
  const start = text.slice(0, MAX_SNIPPET);
  return MARKUP.test(start) ? convert(start) : withoutEntities(start);
}
