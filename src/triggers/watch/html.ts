import { selectAll } from "css-select";
import { compile } from "html-to-text";
import { DomHandler, DomUtils, Parser } from "htmlparser2";
import { RouseError } from "../../lib/errors.ts";

/** The parser's time grows with the square of the depth, and its memory with the elements. */
const MAX_DEPTH = 500;
const MAX_ELEMENTS = 150_000;
const MAX_SNIPPET = 20_000;

const as = (format: string, tags: string, options?: object) =>
  tags.split(" ").map((selector) => ({ selector, format, options }));

/** The library's defaults add addresses, numbers and padding, which would all show as changes. */
const convert = compile({
  wordwrap: false,
  limits: { maxDepth: MAX_DEPTH },
  selectors: [
    ...as("skip", "img svg head title template noscript hr"),
    ...as("inline", "a"),
    ...as("block", "h1 h2 h3 h4 h5 h6 ul ol li dt dd blockquote table tr option"),
    ...as("inlineSurround", "td th", { prefix: " ", suffix: " " }),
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
export function textsIn(html: string, select?: string, ignore?: string): string[] {
  const handler = new BoundedDom();
  new Parser(handler).end(html);
  const root: Node = handler.root;
  const matching = (selector: string): Node[] => selectAll<Node, Node>(selector, root);
  const matches = new Set(select ? matching(select) : [root]);
  const ignored = new Set(ignore ? matching(ignore) : []);
  // Emptied and not taken out, which would cost a search of its siblings each.
  for (const node of ignored) if (DomUtils.hasChildren(node)) node.children = [];
  const isCovered = ({ parent }: Node): boolean =>
    parent !== null && (matches.has(parent) || ignored.has(parent) || isCovered(parent));
  return [...matches]
    .filter((node) => !isCovered(node))
    .map((node) => convert(DomUtils.getOuterHTML(node, { encodeEntities: "utf8" })));
}

/** Of the start of a short piece, such as a summary. */
export const textOfSnippet = (html: string): string => (/[<&]/.test(html) ? convert(html.slice(0, MAX_SNIPPET)) : html);
