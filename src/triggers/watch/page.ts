import type { AnyNode } from "domhandler";
import { DomUtils } from "htmlparser2";
import { RouseError } from "../../lib/errors.ts";
import { keepFiguresApart } from "../../lib/html.ts";
import type { Baseline } from "./baseline.ts";
import type { Fetched } from "./fetch.ts";
import { textOf, tidy } from "./html.ts";
import { refuseLogin } from "./login.ts";
import type { PageWatch } from "./schema.ts";
import { matching } from "./select.ts";
import type { Content } from "./sight.ts";
import { parseHtml, parseXml } from "./tree.ts";

export function readPage(entry: PageWatch, fetched: Fetched, baseline?: Baseline): Content {
  const [{ select, ignore, sort }, { text, type }] = [entry, fetched];
  // File stores label unknown types as `octet-stream`.
  const isText =
    /^$|^text\/|\b(xml|json|yaml|javascript)$/.test(type) || (/octet-stream/.test(type) && !text.includes("\0"));
  if (!isText) throw new RouseError("not_a_page", `the answer is ${type}, and no page`);
  const isPlain = !select && !ignore && !/^$|html|xml/.test(type);
  const { texts, hasPassword } = isPlain ? { texts: [text], hasPassword: false } : readTree(entry, fetched, baseline);
  if (texts.length === 0) throw new RouseError("no_match", `the selector "${select}" matches nothing`);
  const parts = texts.map(tidy).filter(Boolean);
  if (parts.length === 0) throw new RouseError("empty_page", `${select ? `"${select}"` : "the page"} has no text`);
  // Ignore changes in line breaks.
  const flat = parts.map((part) => part.replaceAll("\n", " "));
  return { essence: (sort ? flat.sort() : flat).join("\n"), text: parts.join("\n"), hasPassword };
}

/** The text of each part of a page that `select` matches, or of the whole. */
function readTree(
  { url, select, ignore }: PageWatch,
  fetched: Fetched,
  baseline?: Baseline,
): { texts: string[]; hasPassword: boolean } {
  const xmlMode = /(?<!xhtml\+)xml$/.test(fetched.type);
  const root = xmlMode ? parseXml(fetched.text) : parseHtml(keepFiguresApart(fetched.text));
  const selected = select ? matching(select, root, xmlMode) : new Set<AnyNode>([root]);
  const ignored = ignore ? matching(ignore, root, xmlMode) : undefined;
  const texts: string[] = [];
  const todo: AnyNode[] = [root];
  for (let node = todo.pop(); node; node = todo.pop()) {
    if (selected.has(node)) texts.push(textOf(node, { selected, ignored, xmlMode }));
    else if (!ignored?.has(node)) for (const child of DomUtils.getChildren(node).toReversed()) todo.push(child);
  }
  // A page that still has all that was watched has only gained its login box.
  const mayHaveForm = (): boolean => baseline?.hasPassword !== false || hasAllLines(texts, baseline.snapshot?.text);
  return { texts, hasPassword: refuseLogin(root, url, fetched, mayHaveForm) };
}

function hasAllLines(texts: string[], before = ""): boolean {
  const now = texts.map(tidy).join("\n");
  return before !== "" && before.split("\n").every((line) => now.includes(line));
}
