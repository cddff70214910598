import { type ASTNode, Environment } from "@marcbachmann/cel-js";
import { quote } from "../config/issues.ts";
import { memoize } from "../lib/memoize.ts";
import { CEL_OPTIONS, explain, linearPattern, nodesIn, patternsIn } from "./filter.ts";
import { WEEKDAYS } from "./rules.ts";

/** The functions that parse a string, and so can fail on a literal. */
const CONVERSIONS = ["timestamp", "duration", "int", "uint", "double", "bool"];
const ABOUT_NOW = "`now` is no timestamp: it has hour, minute and weekday";

/** A payload can hold anything, but the types of `now` and `event` are known. */
const environmentOf = memoize((roots: string) => {
  const environment = new Environment(CEL_OPTIONS);
  for (const root of roots.split(",")) {
    if (root === "now")
      environment.registerVariable(root, { schema: { hour: "int", minute: "int", weekday: "string" } });
    else environment.registerVariable(root, root === "event" ? "string" : "dyn");
  }
  // These work at run time, where `now` is untyped. They are declared here for the type check, and never called.
  for (const operator of ["int == double", "int in list<double>"]) environment.registerOperator(operator, () => false);
  return environment;
});

const astOf = (when: string): unknown => environmentOf("_").parse(when).ast;

/** Why an expression that may use `roots` can never work. */
export function checkFilter(when: string, roots: string[]): string | undefined {
  const { error, type } = environmentOf(roots.join()).check(when);
  if (error?.code === "unknown_variable") return `${explain(error)}; this trigger has ${roots.join(" and ")}`;
  if (error) {
    const cause = explain(error);
    const place = error.range ? ` (at character ${error.range.start + 1})` : "";
    return cause.includes("$now") ? `${cause.replaceAll("$now", "now")}${place}; ${ABOUT_NOW}` : cause + place;
  }
  if (type !== "bool" && type !== "dyn") return `it must be true or false, but gives ${type}`;
  // The library reads these values only when a payload gets that far.
  const ast = astOf(when);
  return [
    ...patternsIn(ast).map(({ pattern = "" }) => errorOf(() => linearPattern(pattern) ?? RegExp(pattern))),
    ...nodesIn(ast).map((node) => conversionMistake(node) ?? weekdayMistake(node)),
  ].find(Boolean);
}

export function doubtAboutFilter(when: string): string | undefined {
  const patterns = patternsIn(astOf(when)).map(({ pattern }) => pattern);
  const risk = "runs as JavaScript's, and a sender's text could make that take for ever";
  const unsafe = patterns.find((pattern) => pattern !== undefined && !linearPattern(pattern));
  if (unsafe !== undefined)
    return `the pattern ${quote(unsafe)} is not RE2, so it ${risk}; write it without lookarounds, backreferences and halves of characters`;
  return patterns.includes(undefined)
    ? `a pattern is not written out. If it is not RE2 it ${risk}; write it as one string`
    : undefined;
}

/** Such as `duration("1d")`, since CEL's longest unit is the hour. */
function conversionMistake(node: ASTNode): string | undefined {
  if (node.op !== "call" || !CONVERSIONS.includes(node.args[0])) return undefined;
  const [name, [argument]] = node.args;
  if (argument?.op !== "value" || typeof argument.args !== "string") return undefined;
  return errorOf(() => environmentOf("text").evaluate(`${name}(text)`, { text: argument.args }));
}

/** Such as `now.weekday == "Monday"`. */
function weekdayMistake(node: ASTNode): string | undefined {
  if (node.op !== "==" && node.op !== "!=" && node.op !== "in") return undefined;
  const isWeekday = (side: ASTNode): boolean =>
    side.op === "." && side.args[1] === "weekday" && side.args[0].op === "id" && side.args[0].args === "now";
  if (!node.args.some(isWeekday)) return undefined;
  const wrong = node.args
    .flatMap((side) => (side.op === "list" ? side.args : [side]))
    .find((each) => each.op === "value" && !WEEKDAYS.includes(String(each.args)));
  return wrong && `now.weekday is never ${quote(String(wrong.args))}; it is one of ${WEEKDAYS.join(", ")}`;
}

function errorOf(work: () => unknown): string | undefined {
  try {
    work();
  } catch (error) {
    return explain(error as Error);
  }
}
