import type { Document, ParentNode } from "domhandler";
import { DomHandler, Element } from "domhandler";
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
const MAX_TOKEN = 4096;

const TOO_MANY = `the page has over ${MAX_ELEMENTS} elements`;
const TOO_DEEP = `the page has over ${MAX_DEPTH} levels of elements`;
const tooComplex = (cause: string): RouseError => new RouseError("too_complex", cause);

/** parse5 builds a text by characters. V8 keeps each as an object until the text is read, at 30 times the size. */
function compact(text: string): string {
  Number(text);
  return text;
}

class BoundedTokenizer extends Tokenizer {
  protected override _leaveAttrName(): void {
    if ((this.currentToken as Token.TagToken).attrs.length > MAX_ATTRIBUTES)
      throw tooComplex(`a tag of the page has over ${MAX_ATTRIBUTES} attributes`);
    super._leaveAttrName();
  }

  protected override _appendCharToCurrentCharacterToken(type: Token.CharacterToken["type"], character: string): void {
    if ((this.currentCharacterToken?.chars.length ?? 0) > MAX_TOKEN) this._emitCurrentCharacterToken(null);
    super._appendCharToCurrentCharacterToken(type, character);
  }
}

/** The library's adapter, with limits, and without the namespaces of attributes, which triple an element's size. */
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
    createCommentNode: () => adapter.createCommentNode(""),
    insertText: (parent, text) => adapter.insertText(parent, compact(text)),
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
  // A picture that is written into the page can be megabytes, and has no text.
  const { document } = run(new Parser(options), html.replace(/;base64,[\w+/=]{1000}[\w+/=]*/g, ";base64,"));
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
