import { closest, distance } from "fastest-levenshtein";
import type * as z from "zod";
import { RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";

export type Path = readonly PropertyKey[];

export interface Mistake {
  path: Path;
  cause: string;
}

export const quote = (word: string): string => JSON.stringify(clip(word, 80));

/** `cron[1].schedule` */
export const pathText = (path: Path): string =>
  path
    .map((step) => (typeof step === "number" ? `[${step}]` : `.${clip(String(step), 80)}`))
    .join("")
    .replace(/^\./, "");

export const describe = ({ path, cause }: Mistake): string => (path.length ? `${pathText(path)}: ${cause}` : cause);

/** Says that `word` is none of `known`, and which of them was probably meant. */
export function unknown(what: string, word: string, known: readonly string[]): string {
  const cause = `unknown ${what} ${quote(word)}`;
  if (known.length === 0) return `${cause}; there are none`;
  const typed = word.slice(0, 80);
  const nearest = closest(typed, known);
  const isClose = distance(typed, nearest) <= Math.max(2, nearest.length / 2);
  const meant = known.find((each) => each.toLowerCase() === typed.toLowerCase()) ?? (isClose ? nearest : undefined);
  return meant ? `${cause}; did you mean ${quote(meant)}?` : `${cause}; use one of ${known.join(", ")}`;
}

const KINDS: Record<string, string> = {
  string: "text in quotes",
  number: "a number",
  int: "a whole number",
  boolean: "true or false",
  array: "a list, in [ ]",
  object: "an object, in { }",
  record: "an object, in { }",
};

/** Zod's findings in plain words. None of them quotes a value that could be a secret. */
function wording(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.input === undefined) return "is missing";
  if (issue.code === "invalid_type") return `must be ${KINDS[issue.expected] ?? issue.expected}`;
  if (issue.code === "invalid_value") return unknown("value", String(issue.input), issue.values.map(String));
  if (issue.code === "too_small")
    return issue.origin === "number"
      ? `must be ${issue.inclusive ? "at least" : "more than"} ${issue.minimum}`
      : "must not be empty";
  if (issue.code === "too_big")
    return `must be at most ${issue.maximum}${issue.origin === "string" ? " characters long" : ""}`;
  return undefined;
}

export function examine<T>(schema: z.ZodType<T>, value: unknown): { data?: T; mistakes: Mistake[] } {
  const { data, error } = schema.safeParse(value, { error: wording, jitless: true });
  // A misspelt key comes first, since it is why the proper one is missing.
  const rank = (issue: z.core.$ZodIssue): number => (issue.code === "unrecognized_keys" ? 0 : 1);
  const issues = error?.issues.toSorted((a, b) => rank(a) - rank(b)) ?? [];
  // Zod has one issue for all the unknown keys of an object, and its message has a line for each.
  const causesOf = ({ code, message }: z.core.$ZodIssue): string[] =>
    code === "unrecognized_keys" ? message.split("\n") : [message];
  return { data, mistakes: issues.flatMap((issue) => causesOf(issue).map((cause) => ({ path: issue.path, cause }))) };
}

export function validate<T>(schema: z.ZodType<T>, value: unknown): T {
  const { data, mistakes } = examine(schema, value);
  if (mistakes[0]) throw new RouseError("invalid_request", describe(mistakes[0]), { status: 400 });
  return data as T;
}
