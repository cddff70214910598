import * as z from "zod";
import { MAX_TEXT } from "../lib/text.ts";
import { parseDuration } from "../lib/time.ts";
import { isBase64Secret } from "../services/signatures/hmac.ts";
import { checkSchedule, isTimeZone } from "../triggers/cron/schedule.ts";
import { checkFilter } from "../triggers/filter.ts";
import { checkTemplate } from "../triggers/template.ts";
import { quote, unknown } from "./issues.ts";
import { namesIn } from "./secrets.ts";

/** Returns the mistake, if there is one. */
type Check<T = string> = (value: T) => string | false | undefined;

export const rule =
  <T>(check: Check<T>, ...path: string[]) =>
  (value: T, context: z.RefinementCtx<T>): void => {
    const message = context.issues.length === 0 && check(value);
    // Zod extends the path in place, so each issue gets its own.
    if (message) context.addIssue({ code: "custom", message, path: [...path] });
  };

export const object = <Shape extends z.ZodRawShape>(shape: Shape) =>
  z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? unknown("key", issue.keys[0] ?? "", Object.keys(shape)) : undefined,
  });

type Variant = z.ZodObject<{ type: z.ZodLiteral<string> }, z.core.$strict>;

export const byType = <const Variants extends readonly [Variant, ...Variant[]]>(...variants: Variants) =>
  z.discriminatedUnion("type", variants, {
    error: (issue) => {
      if (issue.code !== "invalid_union") return undefined;
      const types = variants.map((variant) => variant.shape.type.value);
      const { type } = issue.input as { type?: unknown };
      return typeof type === "string" ? unknown("type", type, types) : `must be one of ${types.join(", ")}`;
    },
  });

export const oneOrMany = <T>(one: z.ZodType<T, T>, what: string) =>
  z.union([one, z.array(one)], {
    error: ({ input }) => (input === undefined ? undefined : `must be ${what} in quotes, or a list of them`),
  });

export const text = z.string().min(1);
const checked = (check: Check) => text.superRefine(rule(check));

/** Text that may hold `${NAME}`. It is then checked once that is filled in. */
export const setting = (check?: Check) =>
  checked((value) => {
    const names = namesIn(value).length;
    if ((value.match(/\$\{[^{}]*\}/g)?.length ?? 0) > names) return "write a secret's name in upper case, as ${NAME}";
    return names === 0 && (value.trim() ? check?.(value) : "must not be empty");
  });

export const matching = (pattern: RegExp, what: string) =>
  setting((value) => !pattern.test(value) && `must be ${what}`);

export const id = checked(
  (value) =>
    !/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,99}$/u.test(value) &&
    `${quote(value)} is no id; use up to 100 letters, digits, "-", "_" and ".", starting with a letter or digit`,
);

export const url = setting((value) => {
  if (!/^https?:\/\/\S+$/i.test(value) || !URL.canParse(value))
    return "must be a URL that starts with https:// or http://";
  const { username, password } = new URL(value);
  return Boolean(username || password) && "must be a URL with no user name or password in it";
});

export const token = matching(/^[ -~]+$/, "one line of ASCII text");
export const base64Secret = setting(
  (value) => !isBase64Secret(value) && "must be base64, with or without whsec_ before it",
);
export const headerName = matching(/^[\w!#$%&'*+.^`|~-]+$/, "the name of a header");
export const headers = z.record(headerName, token, {
  error: ({ code }) => (code === "invalid_key" ? "is not the name of a header" : undefined),
});
export const host = matching(/^(\*\.)?[^\s/*@?#]+$/, 'a host name with no scheme or path, such as "api.github.com"');

/** Chat services show their ids as numbers, so people type them both ways. */
export const chatId = z
  .union([setting(), z.int()], { error: ({ input }) => (input === undefined ? undefined : "must be an id in quotes") })
  .transform(String);

export const duration = (longest: string) =>
  checked((value) => {
    const length = parseDuration(value);
    if (!(length > 0)) return `${quote(value)} is no duration; write one such as "30s", "2m" or "1h"`;
    return length > parseDuration(longest) && `must be at most "${longest}"`;
  });

export const timezone = checked(
  (value) => !isTimeZone(value) && `unknown time zone ${quote(value)}; use an IANA name, such as "Europe/Berlin"`,
);
export const schedule = checked((value) => checkSchedule(value));
export const message = text.max(MAX_TEXT).superRefine(rule((value) => !value.trim() && "must not be empty"));
export const template = (roots: string[]) => checked((value) => checkTemplate(value, roots));
export const filter = (roots: string[]) => checked((value) => checkFilter(value, roots));

/** With no `roots`, there is nothing to fill a template from. */
export const sessionId = (roots: string[] = []) =>
  text.max(200).superRefine(
    rule((value) => {
      if (/\p{Cc}/u.test(value)) return "must be one line of text";
      if (!value.includes("{")) return undefined;
      if (roots.length === 0) return "cannot be a template here";
      if (/^[^{]+:/.test(value)) return checkTemplate(value, roots);
      return 'must start with fixed text that ends in ":", such as "pr:", so that a sender cannot choose the session';
    }),
  );
