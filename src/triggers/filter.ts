import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { RE2JS } from "re2js";
import { quote } from "../config/issues.ts";
import { memoize } from "../lib/memoize.ts";
import { clip } from "../lib/text.ts";

export interface Verdict {
  matched: boolean;
  /** Why it did not match. */
  reason?: string;
  threw?: boolean;
}

const OPTIONS = { enableOptionalTypes: true, homogeneousAggregateLiterals: false };

/** The library's `matches` runs JavaScript's patterns, which can take for ever. Calls of it are pointed at this one. */
const LINEAR_MATCHES = "matches_";

/** RE2 reads whole characters, so it would never find one half of an emoji. */
const HALF_CHARACTER = /\\ud[89a-f]|\p{Surrogate}/iu;

function linearPattern(pattern: string): RE2JS | undefined {
  try {
    return HALF_CHARACTER.test(pattern) ? undefined : RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch {
    return undefined;
  }
}

const languageOf = memoize((roots: string) => {
  const environment = new Environment(OPTIONS);
  const written = new Map<string, RE2JS | undefined>();
  for (const root of roots.split(",")) environment.registerVariable(root, "dyn");
  environment.registerFunction(`string.${LINEAR_MATCHES}(string): bool`, (text: string, pattern: string) =>
    ((written.has(pattern) ? written.get(pattern) : linearPattern(pattern)) ?? RegExp(pattern)).test(text),
  );
  const compile = memoize((when: string) => {
    const program = environment.parse(when);
    for (const { call, pattern } of patternsIn(program.ast)) {
      if (pattern !== undefined) written.set(pattern, linearPattern(pattern));
      call.args[0] = LINEAR_MATCHES;
    }
    return program;
  });
  return { environment, compile };
});

/** Tests a CEL expression. One that throws does not match. */
export function testFilter(when: string | undefined, scope: object): Verdict {
  if (when === undefined) return { matched: true };
  try {
    const result: unknown = languageOf(Object.keys(scope).join()).compile(when)(readable(scope) as object);
    if (result === true) return { matched: true };
    if (result === false) return { matched: false, reason: `\`${when}\` is false` };
    return { matched: false, threw: true, reason: `\`${when}\` is neither true nor false` };
  } catch (error) {
    return { matched: false, threw: true, reason: `\`${when}\` failed: ${explain(error as Error)}` };
  }
}

/** The mistake in an expression that may use `roots`. */
export function checkFilter(when: string, roots: string[]): string | undefined {
  const { environment } = languageOf(roots.join());
  const { error, type } = environment.check(when);
  if (error?.code === "unknown_variable") return `${explain(error)}; this trigger has ${roots.join(" and ")}`;
  if (error) return `${explain(error)}${error.range ? ` (at character ${error.range.start + 1})` : ""}`;
  if (type !== "bool" && type !== "dyn") return `it must be true or false, but gives ${type}`;
  // The library reads a pattern only when a payload gets that far.
  return patternsOf(when).map(mistakeOf).find(Boolean);
}

export function doubtAboutFilter(when: string): string | undefined {
  const patterns = patternsOf(when);
  const risk = "runs as JavaScript's, and a sender's text could make that take for ever";
  const unsafe = patterns.find((pattern) => pattern !== undefined && !linearPattern(pattern));
  if (unsafe !== undefined)
    return `the pattern ${quote(unsafe)} is not RE2, so it ${risk}; write it without lookarounds, backreferences and halves of characters`;
  return patterns.includes(undefined)
    ? `a pattern is not written out. If it is not RE2 it ${risk}; write it as one string`
    : undefined;
}

const patternsOf = (when: string): (string | undefined)[] =>
  patternsIn(languageOf("_").environment.parse(when).ast).map(({ pattern }) => pattern);

/** Each call of `matches`, with its pattern if that is written out. */
function patternsIn(branch: unknown): { call: { args: unknown[] }; pattern?: string }[] {
  if (Array.isArray(branch)) return branch.flatMap(patternsIn);
  if (typeof branch !== "object" || branch === null) return [];
  const node = branch as ASTNode;
  if (node.op !== "rcall" || node.args[0] !== "matches") return patternsIn(node.args);
  const [argument] = node.args[2];
  return [
    { call: node, pattern: argument?.op === "value" ? String(argument.args) : undefined },
    ...patternsIn(node.args),
  ];
}

function mistakeOf(pattern = ""): string | undefined {
  try {
    if (!linearPattern(pattern)) RegExp(pattern);
  } catch (error) {
    return explain(error as Error);
  }
}

function explain(error: Error & { summary?: string }): string {
  const cause = clip(error.summary ?? error.message, 300).replaceAll(LINEAR_MATCHES, "matches");
  return /double>? \S+ int\b/.test(cause) ? `${cause} (JSON numbers are doubles: write 100.0 for 100)` : cause;
}

/**
 * The CEL library tells types by `.constructor`, which a field of that name would hide. An object that has one is shown
 * as a Map, and only once the expression reaches it: a copy of a large payload would not fit in memory.
 */
function readable(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (!Object.hasOwn(value, "constructor")) return new Proxy(value, LAZILY);
  return new Map(Object.entries(value).map(([key, item]) => [key, readable(item)]));
}

const LAZILY: ProxyHandler<object> = { get: (target, key) => readable(Reflect.get(target, key)) };
