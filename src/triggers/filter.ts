import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { memoize } from "../lib/memoize.ts";
import { clip } from "../lib/text.ts";

export interface Verdict {
  matched: boolean;
  /** Why it did not match. */
  reason?: string;
  threw?: boolean;
}

const OPTIONS = { enableOptionalTypes: true, homogeneousAggregateLiterals: false };

const languageOf = memoize((roots: string) => {
  const environment = new Environment(OPTIONS);
  for (const root of roots.split(",")) environment.registerVariable(root, "dyn");
  return { environment, compile: memoize((when: string) => environment.parse(when)) };
});

/** Tests a CEL expression. One that throws does not match. */
export function testFilter(when: string | undefined, scope: object): Verdict {
  if (when === undefined) return { matched: true };
  try {
    const result: unknown = languageOf(Object.keys(scope).join()).compile(when)(toMaps(scope) as object);
    if (result === true) return { matched: true };
    if (result === false) return { matched: false, reason: `\`${when}\` is false` };
    return { matched: false, threw: true, reason: `\`${when}\` is neither true nor false` };
  } catch (error) {
    return { matched: false, threw: true, reason: `\`${when}\` failed: ${explain(error as Error)}` };
  }
}

/** The mistake in an expression that may use `roots`. */
export function checkFilter(when: string, roots: string[]): string | undefined {
  const { environment, compile } = languageOf(roots.join());
  const { error, type } = environment.check(when);
  if (error?.code === "unknown_variable") return `${explain(error)}; this trigger has ${roots.join(" and ")}`;
  if (error) return `${explain(error)}${error.range ? ` (at character ${error.range.start + 1})` : ""}`;
  if (type !== "bool" && type !== "dyn") return `it must be true or false, but gives ${type}`;
  return checkPatterns(compile(when).ast);
}

/** The library reads a pattern only when a payload gets that far. */
function checkPatterns(branch: unknown): string | undefined {
  if (Array.isArray(branch)) return branch.map(checkPatterns).find(Boolean);
  if (typeof branch !== "object" || branch === null) return undefined;
  const node = branch as ASTNode;
  const pattern = node.op === "rcall" && node.args[0] === "matches" ? node.args[2][0] : undefined;
  try {
    if (pattern?.op === "value") new RegExp(String(pattern.args));
  } catch (error) {
    return explain(error as Error);
  }
  return checkPatterns(node.args);
}

function explain(error: Error & { summary?: string }): string {
  const cause = clip(error.summary ?? error.message, 300);
  return /double>? \S+ int\b/.test(cause) ? `${cause} (JSON numbers are doubles: write 100.0 for 100)` : cause;
}

/** The CEL library tells types by `.constructor`, which a field of that name would hide on a plain object. */
function toMaps(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map(toMaps);
  const map = new Map<string, unknown>();
  for (const key of Object.keys(value)) map.set(key, toMaps(Reflect.get(value, key)));
  return map;
}
