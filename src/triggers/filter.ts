import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { RE2JS } from "re2js";
import { memoize } from "../lib/memoize.ts";
import { clip } from "../lib/text.ts";
import type { FilterRun } from "../types/arrivals.ts";

export interface Verdict {
  matched: boolean;
  reason?: string;
  /** Set if the expression gave no answer. */
  failure?: FilterRun["failure"];
}

const MISSING_FIELD = ["no_such_key", "index_out_of_bounds"];

export const CEL_OPTIONS = { enableOptionalTypes: true, homogeneousAggregateLiterals: false };

/** The library's `matches` uses JavaScript regexes, which can take exponential time. Calls are redirected here. */
const LINEAR_MATCHES = "matches_";

/** RE2 reads whole characters, so it would never find one half of an emoji. */
const HALF_CHARACTER = /\\ud[89a-f]|\p{Surrogate}/iu;

export function linearPattern(pattern: string): RE2JS | undefined {
  try {
    return HALF_CHARACTER.test(pattern) ? undefined : RE2JS.compile(RE2JS.translateRegExp(pattern));
  } catch {
    return undefined;
  }
}

const compilerOf = memoize((roots: string) => {
  const environment = new Environment(CEL_OPTIONS);
  const written = new Map<string, RE2JS | undefined>();
  for (const root of roots.split(",")) environment.registerVariable(root, "dyn");
  environment.registerFunction(`string.${LINEAR_MATCHES}(string): bool`, (text: string, pattern: string) =>
    ((written.has(pattern) ? written.get(pattern) : linearPattern(pattern)) ?? RegExp(pattern)).test(text),
  );
  return memoize((when: string) => {
    const program = environment.parse(when);
    for (const { call, pattern } of patternsIn(program.ast)) {
      if (pattern !== undefined) written.set(pattern, linearPattern(pattern));
      call.args[0] = LINEAR_MATCHES;
    }
    return program;
  });
});

/** Tests a CEL expression. One that throws does not match. */
export function testFilter(when: string | undefined, scope: object): Verdict {
  if (when === undefined) return { matched: true };
  try {
    const result: unknown = compilerOf(Object.keys(scope).join())(when)(readable(scope) as object);
    if (result === true) return { matched: true };
    if (result === false) return { matched: false, reason: `\`${when}\` is false` };
    return { matched: false, failure: "error", reason: `\`${when}\` is neither true nor false` };
  } catch (error) {
    const failure = MISSING_FIELD.includes(Object(error).code) ? "missing_field" : "error";
    return { matched: false, failure, reason: `\`${when}\` failed: ${explain(error as Error)}` };
  }
}

export function nodesIn(branch: unknown): ASTNode[] {
  if (Array.isArray(branch)) return branch.flatMap(nodesIn);
  if (typeof branch !== "object" || branch === null || !("op" in branch)) return [];
  const node = branch as ASTNode;
  return [node, ...nodesIn(node.args)];
}

/** Each call of `matches`, with its pattern if that is written out. */
export const patternsIn = (ast: unknown): { call: { args: unknown[] }; pattern?: string }[] =>
  nodesIn(ast).flatMap((node) => {
    if (node.op !== "rcall" || node.args[0] !== "matches") return [];
    const [argument] = node.args[2];
    return { call: node, pattern: argument?.op === "value" ? String(argument.args) : undefined };
  });

export function explain(error: Error & { summary?: string }): string {
  const cause = clip(error.summary ?? error.message, 300).replaceAll(LINEAR_MATCHES, "matches");
  if (/string>? [<>]=? (dyn<)?(double|int)/.test(cause)) return `${cause} (it is text: put double() around it)`;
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
