import * as z from "zod";
import { parseDuration } from "../lib/time.ts";
import { isTimeZone } from "../lib/zone.ts";
import { doubtAbout, zoneAdvice } from "../lib/zone-names.ts";
import {
  addedToPathOrQuery,
  keysInQuery,
  loginOf,
  pastHost,
  pathAndQuery,
  secretsInHeader,
  wholeValue,
} from "./credentials.ts";
import { quote, unknown } from "./issues.ts";
import { mapTexts, marked } from "./marks.ts";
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
      issue.code === "unrecognized_keys"
        ? issue.keys.map((key) => unknown("key", key, Object.keys(shape))).join("\n")
        : undefined,
  });

/** The schema of an entry that has a `type`. */
export type Variant = z.ZodType & { shape: { type: z.ZodLiteral<string> } };

export const variant = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  object({ id, type: z.literal(type), ...shape });

export const byType = (variants: Variant[]): z.ZodType =>
  z.discriminatedUnion("type", variants as unknown as [z.ZodObject], {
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
export const checked = (check: Check) => text.superRefine(rule(check));

const misspeltName: Check = (value) =>
  (value.match(/\$\{[^{}]*\}/g)?.length ?? 0) > namesIn(value).length &&
  "write a secret's name in upper case, as ${NAME}";

/** Text that may hold `${NAME}`. It is then checked once that is filled in. */
export const setting = (check?: Check) => {
  const schema = checked(
    (value) =>
      misspeltName(value) || (namesIn(value).length === 0 && (value.trim() ? check?.(value) : "must not be empty")),
  );
  return marked(schema, { isSetting: true });
};

/** A credential, which Rouse hides wherever it is quoted. `rouse check` warns if it is written out in the file. */
export const secret = <Schema extends z.ZodType>(schema: Schema): Schema =>
  marked(schema, { secretsIn: (value) => [value], secretsFrom: wholeValue });

function refuseMisspeltNames(json: unknown, context: z.RefinementCtx): void {
  mapTexts(z.unknown(), json, (value, _, path) => {
    const message = misspeltName(value);
    if (message) context.addIssue({ code: "custom", message, path: [...path] });
    return value;
  });
}

/** Options for the owner's code. Rouse cannot tell which are credentials, so only each `${NAME}` counts as one. */
export const options = marked(z.unknown().superRefine(refuseMisspeltNames), {
  isSetting: true,
  secretsFrom: wholeValue,
})
  .optional()
  .describe("Any JSON, for your code. Its strings may hold ${NAME}.");

export const matching = (pattern: RegExp, what: string) =>
  setting((value) => !pattern.test(value) && `must be ${what}`);

export const id = checked(
  (value) =>
    !/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,99}$/u.test(value) &&
    `${quote(value)} is no id; use up to 100 letters, digits, "-", "_" and ".", starting with a letter or digit`,
);

const notUrl: Check = (value) =>
  (!/^https?:\/\/\S+$/i.test(value) || !URL.canParse(value)) && "must be a URL that starts with https:// or http://";

/** A `${NAME}` in its path or query is a credential. */
export const url = marked(
  setting(
    (value) => notUrl(value) || (loginOf(value).length > 0 && "must be a URL with no user name or password in it"),
  ),
  { secretsFrom: addedToPathOrQuery },
);

/** Like `url`, and it may start with `user:password@`. The password is a credential, and so is a `?token=`. */
export const urlWithLogin = marked(setting(notUrl), {
  secretsIn: (value) => [...loginOf(value), ...keysInQuery(value)],
  secretsFrom: addedToPathOrQuery,
});

/** A URL that can have a key in its path or query, as those of hosted MCP servers do. */
export const secretUrl = marked(url, { secretsIn: pathAndQuery });

/** An incoming webhook's URL is its credential, however short its path is. */
export const webhookUrl = marked(secretUrl, { secretsFrom: pastHost });

export const token = matching(/^[ -~]+$/, "one line of ASCII text");
export const headerName = matching(/^[\w!#$%&'*+.^`|~-]+$/, "the name of a header");
export const headers = z.record(headerName, marked(token, { secretsIn: secretsInHeader, secretsFrom: wholeValue }), {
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

export const timezone = marked(
  checked((value) => !isTimeZone(value) && `unknown time zone ${quote(value)}; ${zoneAdvice(value)}`),
  { doubtAbout },
);

export const sessionId = text
  .max(200)
  .superRefine(rule((value) => /\p{Cc}/u.test(value) && "must be one line of text"));
export const fixedSessionId = sessionId.superRefine(
  rule((value) => value.includes("{") && "cannot be a template here"),
);

export const channels = marked(oneOrMany(text, "a channel's id"), { refersTo: "channel" });
export const skills = marked(z.array(text), { refersTo: "skill" });
export const destination = {
  agent: marked(text, { refersTo: "agent" }).optional().describe("The id of the agent that takes the turn."),
  replyTo: channels.optional().describe("The channel or channels that get the reply; [] for none."),
};
