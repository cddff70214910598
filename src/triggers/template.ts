import { closest, distance } from "fastest-levenshtein";
import { startOfJson } from "../lib/json.ts";
import { memoize } from "../lib/memoize.ts";
import { valueAt } from "../lib/paths.ts";
import { concat, foreign, MAX_TEXT, type MarkedText, own } from "../lib/text.ts";

interface Placeholder {
  /** As written, without its braces. */
  name: string;
  path: string[];
}

export interface Rendered extends MarkedText {
  warnings: string[];
  /** The placeholders that printed nothing. */
  blanks?: string[];
}

/** The roots of all triggers, so that a placeholder copied from another trigger is detected. */
const COMMON_ROOTS = ["payload", "event", "mail", "data"];
const STEP = String.raw`\.([^\s.[\]{}]+)|\[(\d+)\]|\["([^"]*)"\]|\['([^']*)'\]`;
const LOOKALIKE = /(?<!\{)\{+ *(\w+)(?:[.[][^{}\n]*\}*|\}+)/g;

type Piece = string | Placeholder;

const compilerFor = memoize((roots: string) => {
  const path = `(?:${roots})(?:${STEP})*`;
  const placeholder = new RegExp(String.raw`\{\{ *${path} *\}\}|\{ *${path} *\}`, "g");
  return memoize((template: string): Piece[] => {
    const pieces: Piece[] = [];
    let position = 0;
    for (const match of template.matchAll(placeholder)) {
      const name = match[0].replace(/^\{+|\}\}?$/g, "").trim();
      const path = [...`.${name}`.matchAll(new RegExp(STEP, "g"))].map((step) => step.slice(1).join(""));
      pieces.push(template.slice(position, match.index), { name, path });
      position = match.index + match[0].length;
    }
    return [...pieces, template.slice(position)];
  });
});

/** Text without braces is not cached: it may be the session id of a job added through the API. */
const compile = (template: string, roots: string[]): Piece[] =>
  template.includes("{") ? compilerFor([...roots, ...COMMON_ROOTS].join("|"))(template) : [template];

/** Fills a template in one pass, so inserted text is never expanded. */
export function render(template: string, scope: object): Rendered {
  const warnings = new Set<string>();
  const blanks = new Set<string>();
  const pieces = compile(template, Object.keys(scope)).map((piece) => {
    if (typeof piece === "string") return own(piece);
    const value = valueAt(scope, piece.path);
    if (value === undefined) warnings.add(`{${piece.name}} has no value`);
    const text = typeof value === "object" && value ? startOfJson(value, MAX_TEXT) : String(value ?? "");
    if (!text.trim()) blanks.add(piece.name);
    return foreign(text);
  });
  return { ...concat(pieces), warnings: [...warnings], blanks: [...blanks] };
}

/** The first mistake in a template that may use `roots`. */
export function checkTemplate(template: string, roots: string[]): string | undefined {
  for (const piece of compile(template, roots)) {
    const mistake = typeof piece === "string" ? checkLiteral(piece, roots) : checkPlaceholder(piece, roots);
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
