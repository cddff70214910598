import { closest, distance } from "fastest-levenshtein";
import { memoize } from "../lib/memoize.ts";
import { concat, foreign, type MarkedText, own } from "../lib/text.ts";

interface Placeholder {
  /** As written, without its braces. */
  name: string;
  path: string[];
}

const ROOTS = ["payload", "event", "mail", "data"];
const STEP = String.raw`\.([^\s.[\]{}]+)|\[(\d+)\]|\["([^"]*)"\]|\['([^']*)'\]`;
const PATH = `(?:${ROOTS.join("|")})(?:${STEP})*`;
const PLACEHOLDER = new RegExp(String.raw`\{\{ *${PATH} *\}\}|\{ *${PATH} *\}`, "g");
const LOOKALIKE = /\{+ *(\w+)(?:[.[][^{}\n]*\}*|\}+)/g;

const compile = memoize((template: string): (string | Placeholder)[] => {
  const parts: (string | Placeholder)[] = [];
  let position = 0;
  for (const match of template.matchAll(PLACEHOLDER)) {
    const name = match[0].replace(/^[{ ]+|[} ]+$/g, "");
    const path = [...`.${name}`.matchAll(new RegExp(STEP, "g"))].map((step) => step.slice(1).join(""));
    parts.push(template.slice(position, match.index), { name, path });
    position = match.index + match[0].length;
  }
  return [...parts, template.slice(position)];
});

/** Follows own properties only, so a path never reaches a prototype. */
export function valueAt(root: unknown, path: string[]): unknown {
  let value = root;
  for (const key of path) {
    if (typeof value !== "object" || value === null || !Object.hasOwn(value, key)) return undefined;
    value = Reflect.get(value, key);
  }
  return value;
}

/** Fills a template in one pass, so inserted text is never expanded. */
export function render(template: string, scope: object): MarkedText & { warnings: string[] } {
  const warnings = new Set<string>();
  const parts = compile(template).map((part) => {
    if (typeof part === "string") return own(part);
    const value = valueAt(scope, part.path);
    if (value === undefined) warnings.add(`{${part.name}} has no value`);
    if (value === undefined || value === null) return own("");
    return foreign(typeof value === "object" ? JSON.stringify(value) : String(value));
  });
  return { ...concat(parts), warnings: [...warnings] };
}

/** The first mistake in a template that may use `roots`. */
export function checkTemplate(template: string, roots: string[]): string | undefined {
  for (const part of compile(template)) {
    const mistake = typeof part === "string" ? checkLiteral(part, roots) : checkPlaceholder(part, roots);
    if (mistake) return mistake;
  }
  return undefined;
}

function checkPlaceholder({ name, path: [root = "", field] }: Placeholder, roots: string[]): string | undefined {
  if (!roots.includes(root)) return `{${name}} has no value here; this trigger has ${roots.join(" and ")}`;
  if (root === "event" && field !== undefined) return `{${name}} has no value: {event} is a name, with no fields`;
  return undefined;
}

/** Other braces are literal, unless they were plainly meant as a placeholder. */
function checkLiteral(text: string, roots: string[]): string | undefined {
  for (const [written, word = ""] of text.matchAll(LOOKALIKE)) {
    if (roots.includes(word)) return `${written} is not a placeholder; write it like {${word}.items[0].name}`;
    const root = closest(word.toLowerCase(), roots);
    const isPath = /[.[]/.test(written);
    const typos = root.length > 5 ? 2 : Number(isPath);
    if (distance(word.toLowerCase(), root) <= typos) return `${written} has no value; did you mean "${root}"?`;
  }
  return undefined;
}
