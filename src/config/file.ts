import * as z from "zod";
import { RouseError } from "../lib/errors.ts";
import { isLoopback } from "../lib/loopback.ts";
import type { Entry, List } from "./entries.ts";
import * as field from "./fields.ts";
import type { Mistake } from "./issues.ts";
import { describe, examine } from "./issues.ts";
import { mapTexts } from "./marks.ts";
import { configError, parseFile } from "./parse.ts";
import { repeatedIds, unknownIds } from "./references.ts";
import { transcriptionSchema } from "./transcription.ts";

const ownUrl = field.checked((value) => {
  const isPlain = /^https?:\/\/[^\s?#@$]+$/i.test(value) && URL.canParse(value);
  if (!isPlain) return 'must be an address such as "https://rouse.example.workers.dev", written out';
  const url = new URL(value);
  return url.protocol === "http:" && !isLoopback(url) && "must start with https://, unless it is on this machine";
});

const topLevel = {
  $schema: z.string().optional(),
  timezone: field.timezone.default("UTC").describe('An IANA name, such as "Europe/Berlin".'),
  retentionDays: z.number().min(4).max(3650).default(7).describe("How long finished messages are kept."),
  alertTo: field.channels.optional().describe("The channel or channels that get alerts. The first by default."),
  url: ownUrl.optional().describe("Rouse's own public address, for services that call back."),
  transcription: transcriptionSchema.optional().describe("The service that turns voice notes into text."),
};

export type TopLevel = Omit<z.output<z.ZodObject<typeof topLevel>>, "$schema">;

/** The file as it is written, with its defaults: `${NAME}` is not filled in. */
export type ConfigFile = TopLevel & Record<string, unknown>;

export function fileSchema(lists: List[]): z.ZodType<ConfigFile> {
  const shapes = lists.map(({ key, schema, about }) => [key, z.array(schema).default([]).describe(about)]);
  return field.object({ ...topLevel, ...(Object.fromEntries(shapes) as object) });
}

/** A list's entries, in a file or in a loaded config. */
export const entriesOf = <Item extends Entry>(config: TopLevel, list: Pick<List<Item>, "key" | "schema">): Item[] =>
  Reflect.get(config, list.key);

/** Throws on a mistake, with its place. `name` is what the owner calls the file. */
export function readFile(lists: List[], text: string, name = "openclaw.json"): ConfigFile {
  const value = parseFile(text, name);
  if (isOpenClaws(value)) {
    throw configError(
      `${name} is OpenClaw's own config, and Rouse's is a different file of the same name`,
      "run `rouse init` in an empty folder, then bring your jobs over with `rouse cron import`",
    );
  }
  const schema = fileSchema(lists);
  const { data, mistakes } = examine(schema, value);
  // Ids are read from what was written, so that one mistake does not hide those in the references.
  const defined = lists.map((list) => ({ ...list, ids: idsIn(Object(value)[list.key]) }));
  mistakes.push(...unknownIds(schema, value as ConfigFile, defined), ...defined.flatMap(repeatedIds));
  for (const list of data ? lists : []) {
    const found = list.check?.(entriesOf(data as ConfigFile, list), data as ConfigFile) ?? [];
    mistakes.push(...found.map(({ path, cause }) => ({ path: [list.key, ...path], cause })));
  }
  if (data && mistakes.length === 0) return data;
  throw new ConfigMistakes(name, mistakes);
}

/** The message has one line per mistake. */
export class ConfigMistakes extends RouseError {
  constructor(
    name: string,
    readonly mistakes: Mistake[],
  ) {
    super("invalid_config", mistakes.map((mistake) => `${name}: ${describe(mistake)}`).join("\n"), {
      kind: "setup",
      status: 503,
    });
  }
}

/** Warnings about values that are valid but probably unintended. */
export function doubtsIn(lists: List[], file: ConfigFile): string[] {
  const doubts: string[] = [];
  mapTexts(fileSchema(lists), file, (text, { doubtAbout }, path) => {
    const cause = doubtAbout?.(text);
    if (cause) doubts.push(describe({ path, cause }));
    return text;
  });
  return doubts;
}

const idsIn = (entries: unknown): (string | undefined)[] =>
  Array.isArray(entries) ? entries.map((entry) => (typeof entry?.id === "string" ? entry.id : undefined)) : [];

function isOpenClaws(value: unknown): boolean {
  const { gateway, meta, wizard, cron, agents } = Object(value);
  return Boolean(
    gateway || wizard || meta?.lastTouchedVersion || agents?.defaults || agents?.list || (cron?.enabled && !cron.id),
  );
}
