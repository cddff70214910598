import type { Options } from "css-select";
import { selectAll } from "css-select";
import type { AnyNode, Document, Element } from "domhandler";
import { isTag, isText } from "domhandler";
import { DomUtils } from "htmlparser2";
import nthCheck from "nth-check";
import { groupBy } from "../../lib/groups.ts";
import type { Spend } from "./budget.ts";
import { budget } from "./budget.ts";

type Settings = Options<AnyNode, Element>;

/** Over 60 for each element of the largest page. */
const MAX_STEPS = 10_000_000;
const CHARACTERS_PER_STEP = 20;

/** The elements that a CSS selector matches. One that would take long is refused. */
export function matching(selector: string, root: Document, xmlMode: boolean): Set<AnyNode> {
  const fix = 'use a simpler selector, with fewer "~", ":has()" or ":contains()"';
  const spend = budget(MAX_STEPS, `the selector "${selector}" takes too long on this page`, fix);
  const adapter = countingAdapter(spend, !xmlMode && !/tbody/i.test(selector));
  return new Set(selectAll<AnyNode, Element>(selector, root, { xmlMode, adapter, pseudos: positionPseudos(spend) }));
}

/** The parser adds a `tbody` to a table that has none. With `skipsTbody`, `table > tr` still matches its rows. */
function countingAdapter(spend: Spend, skipsTbody: boolean): Settings["adapter"] {
  const counted =
    <Node, Result>(read: (node: Node, name: string) => Result) =>
    (node: Node, name = ""): Result => {
      const result = read(node, name);
      spend(typeof result === "string" ? 1 + Math.floor(result.length / CHARACTERS_PER_STEP) : 1);
      return result;
    };
  const getText: (node: AnyNode) => string = counted((node: AnyNode) => {
    if (isText(node)) return node.data;
    let text = isTag(node) && node.name === "br" ? "\n" : "";
    for (const child of DomUtils.getChildren(node)) text += getText(child);
    return text;
  });
  const isSkipped = (node: AnyNode | null): boolean =>
    skipsTbody && node !== null && isTag(node) && node.name === "tbody" && Object.keys(node.attribs).length === 0;
  return {
    ...DomUtils,
    isTag: counted(isTag) as typeof isTag,
    getName: counted(DomUtils.getName),
    getAttributeValue: counted(DomUtils.getAttributeValue),
    getParent: counted(({ parent }: AnyNode) => (isSkipped(parent) ? (parent?.parent ?? null) : parent)),
    getText,
    prevElementSibling(node) {
      let { prev } = node;
      for (; prev && !isTag(prev); prev = prev.prev) spend();
      return prev;
    },
  };
}

/** The library counts an element's siblings anew for each element. These count them once. */
function positionPseudos(spend: Spend): Settings["pseudos"] {
  const formulas = new Map<string, (index: number) => boolean>();
  const nth = (kindOf: (element: Element) => string, isFromEnd: boolean) => {
    const indexes = new Map<Element, number>();
    return (element: Element, formula?: string | null): boolean => {
      spend();
      if (!indexes.has(element)) {
        for (const group of groupBy(DomUtils.getSiblings(element).filter(isTag), kindOf).values())
          for (const [index, each] of (isFromEnd ? group.reverse() : group).entries()) indexes.set(each, index);
      }
      const fits = formulas.get(formula ?? "") ?? nthCheck(formula ?? "");
      formulas.set(formula ?? "", fits);
      return fits(indexes.get(element) ?? 0);
    };
  };
  return {
    "nth-child": nth(() => "", false),
    "nth-last-child": nth(() => "", true),
    "nth-of-type": nth(DomUtils.getName, false),
    "nth-last-of-type": nth(DomUtils.getName, true),
    "first-of-type": ":nth-of-type(1)",
    "last-of-type": ":nth-last-of-type(1)",
    "only-of-type": ":nth-of-type(1):nth-last-of-type(1)",
  };
}
