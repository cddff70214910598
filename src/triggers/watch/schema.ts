import { compile } from "css-select";
import * as z from "zod";
import type { EntryOf, List } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import { quote } from "../../config/issues.ts";
import { MINUTE, parseDuration } from "../../lib/time.ts";
import type { Rule } from "../../types/trigger.ts";
import { filterField, outsideFields } from "../fields.ts";
import { calendarUrl } from "./calendar/address.ts";
import { stepsOf } from "./path.ts";

/** One invocation calls each watch's object, and after a deploy each former one's too. It may make 1,000 calls. */
const MAX_WATCHES = 400;

const USUAL_EVERY: Record<string, string> = {
  // A server made with the official SDK forgets an event after ten minutes, and a client that polls after five.
  mcp: "2m",
  // A meeting can be added shortly before it starts.
  calendar: "5m",
};

const every = field
  .duration("30d")
  .superRefine(field.rule((value) => parseDuration(value) < MINUTE && 'must be at least "1m"'))
  .describe("The time between checks.");

const selector = field.checked((value) => {
  try {
    compile(value);
    return /^\s*$|[>+~]\s*$/.test(value) && `${quote(value)} is no CSS selector: it is unfinished`;
  } catch (error) {
    return `${quote(value)} is no CSS selector: ${(error as Error).message}`;
  }
});

const path = z
  .string()
  .superRefine(field.rule((value) => !stepsOf(value) && `${quote(value)} is no path; write one like "data.items[0]"`));

const variant = <Type extends string, Shape extends z.ZodRawShape>(type: Type, roots: string[], shape: Shape) =>
  field.variant(type, {
    ...outsideFields(roots),
    when: filterField(roots).optional(),
    headers: field.headers.optional(),
    every: every.default(USUAL_EVERY[type] ?? "15m"),
    ...shape,
  });

const encoding = field.checked((value) => {
  try {
    new TextDecoder(value);
    return false;
  } catch {
    return `${quote(value)} is no encoding; write one such as "windows-1252"`;
  }
});

const document = {
  url: field.urlWithLogin,
  encoding: encoding.optional().describe("The character encoding, for a site that names none or a wrong one."),
};

const feed = variant("feed", ["item"], document);

const page = variant("page", ["change"], {
  ...document,
  select: selector.optional().describe("A CSS selector for the parts to watch."),
  ignore: selector.optional().describe("A CSS selector for the parts to leave out."),
  sort: z.boolean().optional().describe("Whether the order of the selected parts is ignored."),
});

const json = variant("json", ["item", "change"], {
  ...document,
  items: path.optional().describe('The path of a list whose new items wake the agent; "" for the whole answer.'),
  key: path.optional().describe('The path of what tells items apart. "id" by default.'),
  select: path.optional().describe("The path of a value whose changes wake the agent."),
});

const mcp = variant("mcp", ["item"], {
  url: field.secretUrl,
  event: field.text.describe("The name of one of the server's events."),
  arguments: z.record(z.string(), z.unknown()).optional(),
});

const calendar = variant("calendar", ["item"], {
  ...document,
  url: calendarUrl,
  before: field.duration("7d").optional().describe('Wakes the agent so long before each timed event, such as "15m".'),
});

export type CalendarWatch = EntryOf<typeof calendar>;
export type PageWatch = EntryOf<typeof page>;
export type JsonWatch = EntryOf<typeof json>;
export type McpWatch = EntryOf<typeof mcp>;
export type DocumentWatch = EntryOf<typeof feed> | PageWatch | JsonWatch;
export type FetchedWatch = DocumentWatch | CalendarWatch;
export type WatchEntry = FetchedWatch | McpWatch;

type Finding = [path: (string | number)[], cause: string | false | undefined];

function mistakesIn(entry: WatchEntry): Finding[] {
  const isChange = entry.type === "page" || (entry.type === "json" && entry.items === undefined);
  const [root, other] = isChange ? ["change", "item"] : ["item", "change"];
  const isJson = entry.type === "json";
  const usesOther = new RegExp(String.raw`\{ *${other} *[.[}]`);
  const wrongRoots = ({ messageTemplate = "", when }: Rule, ...place: Finding[0]): Finding[] => [
    [
      [...place, "messageTemplate"],
      usesOther.test(messageTemplate) && `{${other}} has no value here; this trigger has ${root}`,
    ],
    [[...place, "when"], isJson && filterField([root]).optional().safeParse(when).error?.issues[0]?.message],
  ];
  return [
    ...wrongRoots(entry),
    ...(entry.rules ?? []).flatMap((rule, index) => wrongRoots(rule, "rules", index)),
    [["select"], isJson && !isChange && entry.select !== undefined && 'give either "items" or "select"'],
    [["key"], isJson && isChange && entry.key !== undefined && 'needs "items"'],
  ];
}

export const watchList: List<WatchEntry> = {
  key: "watches",
  about: "Feeds, pages, JSON, calendars and MCP servers whose news wakes the agent.",
  schema: field.byType([feed, page, json, calendar, mcp]) as z.ZodType<WatchEntry>,
  check: (entries) => [
    ...entries.flatMap((entry, index) =>
      mistakesIn(entry).flatMap(([place, cause]) => (cause ? { path: [index, ...place], cause } : [])),
    ),
    ...(entries.length > MAX_WATCHES ? [{ path: [], cause: `must have at most ${MAX_WATCHES} entries` }] : []),
  ],
};
