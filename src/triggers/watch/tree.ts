import type { Document, ParentNode } from "domhandler";
import { DomHandler, Element, isComment, isText } from "domhandler";
import { DomUtils, Parser as XmlParser } from "htmlparser2";
import type { Token } from "parse5";
import { Parser, Tokenizer } from "parse5";
import type { Htmlparser2TreeAdapterMap } from "parse5-htmlparser2-tree-adapter";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import { RouseError } from "../../lib/errors.ts";
import { budget } from "./budget.ts";

/** A parser's time grows with the square of the depth and of a tag's attributes, and its memory with the elements. */
const MAX_DEPTH = 2000;
const MAX_ATTRIBUTES = 500;
const MAX_ELEMENTS = 150_000;
const MAX_STEPS = 30_000_000;
const COMPACT_EVERY = 100_000;
/** A longer text goes on in a new node, since compacting copies it. */
const MAX_TEXT_NODE = 500;

const TOO_MANY = `the page has over ${MAX_ELEMENTS} elements`;
const TOO_DEEP = `the page has over ${MAX_DEPTH} levels of elements`;
const tooComplex = (cause: string): RouseError => new RouseError("too_complex", cause);

/** parse5 builds a text by characters. V8 keeps each as an object until the text is searched, at 30 times the size. */
function compact(text: string): string {
  /^/.test(text);
  return text;
}

class BoundedTokenizer extends Tokenizer {
  #steps = 0;

  protected override _leaveAttrName(): void {
    if ((this.currentToken as Token.TagToken).attrs.length > MAX_ATTRIBUTES)
      throw tooComplex(`a tag of the page has over ${MAX_ATTRIBUTES} attributes`);
    super._leaveAttrName();
  }

  protected override _callState(codePoint: number): void {
    super._callState(codePoint);
    if (++this.#steps % COMPACT_EVERY > 0) return;
    for (const unfinished of [this.currentCharacterToken, this.currentToken, this.currentAttr])
      for (const value of Object.values(unfinished ?? {})) if (typeof value === "string") compact(value);
  }
}

/** The library's adapter, with limits. To save memory it leaves out comments and the namespaces of attributes. */
function boundedAdapter(): typeof adapter {
  const count = budget(MAX_ELEMENTS, TOO_MANY);
  const spend = budget(MAX_STEPS, "the page's tags are too badly nested to read");
  const search = (parent: ParentNode | null): void => spend((parent?.children.length ?? 0) / 4);
  const attributesOf = (list: Token.Attribute[]): Record<string, string> =>
    Object.fromEntries(list.map(({ name, value }) => [name, compact(value)]));
  let depth = 0;
  return {
    ...adapter,
    createElement(name, namespace, attributes) {
      count();
      spend(attributes.length * 30);
      return Object.assign(new Element(name, attributesOf(attributes)), { namespace });
    },
    adoptAttributes(element, attributes) {
      for (const [name, value] of Object.entries(attributesOf(attributes))) element.attribs[name] ??= value;
    },
    appendChild(parent, node) {
      if (!isComment(node)) adapter.appendChild(parent, node);
    },
    insertText(parent, text) {
      const last = parent.lastChild;
      if (last && isText(last) && last.data.length < MAX_TEXT_NODE) last.data = compact(last.data + text);
      else adapter.appendChild(parent, adapter.createTextNode(compact(text)));
    },
    onItemPush() {
      if (++depth > MAX_DEPTH) throw tooComplex(TOO_DEEP);
    },
    onItemPop: () => depth--,
    // The parser asks this of each open element that it passes in a search.
    getNamespaceURI(element) {
      spend();
      return adapter.getNamespaceURI(element);
    },
    insertBefore(parent, node, next) {
      search(parent);
      adapter.insertBefore(parent, node, next);
    },
    insertTextBefore(parent, text, next) {
      search(parent);
      adapter.insertTextBefore(parent, compact(text), next);
    },
    detachNode(node) {
      search(node.parent);
      adapter.detachNode(node);
    },
  };
}

/** The tree that a browser builds. */
export function parseHtml(html: string): Document {
  const options = { treeAdapter: boundedAdapter() };
  const run = (parser: Parser<Htmlparser2TreeAdapterMap>, text: string): typeof parser => {
    parser.tokenizer = new BoundedTokenizer(parser.options, parser);
    parser.tokenizer.write(text, true);
    return parser;
  };
  const { document } = run(new Parser(options), html);
  // A browser leaves these unparsed, but sites put there what a reader without scripts needs.
  for (const element of DomUtils.getElementsByTagName("noscript", document)) {
    const { children } = run(Parser.getFragmentParser(null, options), DomUtils.textContent(element)).getFragment();
    element.children = children;
    for (const child of children) child.parent = element;
  }
  return document;
}

class BoundedDom extends DomHandler {
  readonly #count = budget(MAX_ELEMENTS, TOO_MANY);

  override onopentag(name: string, attributes: Record<string, string>): void {
    this.#count();
    if (this.tagStack.length > MAX_DEPTH) throw tooComplex(TOO_DEEP);
    super.onopentag(name, attributes);
  }
}

export function parseXml(xml: string): Document {
  const handler = new BoundedDom(null, { xmlMode: true });
  new XmlParser(handler, { xmlMode: true }).end(xml);
  return handler.root;
}
