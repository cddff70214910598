import type * as z from "zod";
import { describe, examine, type Mistake, type Path, pathText } from "./issues.ts";
import { configError, parseFile } from "./parse.ts";
import { checkReferences } from "./references.ts";
import { type ConfigFile, configFile, ENTRIES, type ListName, type Switchable } from "./schema.ts";
import { expand, mapSettings, namesIn, redactor, secretsIn } from "./secrets.ts";

type Lists = { [List in ListName]: (ConfigFile[List][number] & Switchable)[] };
type LookUp = (name: string) => string;

export interface Config extends Lists, Pick<ConfigFile, "timezone" | "retentionDays" | "alertTo"> {
  /** Each `${NAME}` that the file uses. */
  secretNames: string[];
  /** Those of them that are unset or empty. */
  missingSecrets: string[];
  /** The paths of the secrets that stand in the file itself. */
  writtenSecrets: string[];
  redact(text: string): string;
}

/** A mistake in the text throws. A secret that is unset or invalid only switches off the entry that needs it. */
export function loadConfig(text: string, env: object, file = "openclaw.json"): Config {
  const { $schema, ...written } = readFile(text, file);
  const lookUp: LookUp = (name) => {
    const value: unknown = Reflect.get(env, name);
    // A secret that was pasted or piped in often brings a line break along.
    return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  };

  const names = new Set<string>();
  const secrets = [lookUp("ROUSE_TOKEN")];
  const writtenSecrets: string[] = [];
  const fillIn = (setting: string, path: Path): string => {
    const used = namesIn(setting);
    const value = expand(setting, lookUp);
    const found = secretsIn(value, path);
    for (const name of used) names.add(name);
    secrets.push(...found, ...used.map(lookUp));
    if (found.length > 0 && used.length === 0) writtenSecrets.push(pathText(path));
    return value;
  };

  const lists = Object.entries(ENTRIES).map(([list, schema]) => [
    list,
    written[list as ListName].map((entry, index) => {
      const filled = mapSettings(entry, fillIn, [list, index]);
      const off = whyOff(schema, entry, filled, lookUp);
      return off ? { ...filled, off } : filled;
    }),
  ]);

  return {
    ...written,
    ...(Object.fromEntries(lists) as Lists),
    secretNames: [...names],
    missingSecrets: [...names].filter((name) => !lookUp(name)),
    writtenSecrets,
    redact: redactor(secrets),
  };
}

function readFile(text: string, file: string): ConfigFile {
  const value = parseFile(text, file);
  if (isOpenClaws(value)) {
    throw configError(
      `${file} is OpenClaw's own config, and Rouse's is a different file of the same name`,
      "run `rouse init` in an empty folder, then bring your jobs over with `rouse cron import`",
    );
  }
  const { data, mistakes } = examine(configFile, value);
  if (data) mistakes.push(...checkReferences(data));
  if (data && mistakes.length === 0) return data;
  throw configError(`${file}: ${summarize(mistakes)}`);
}

function isOpenClaws(value: unknown): boolean {
  const { gateway, meta, wizard, cron, agents } = Object(value);
  return Boolean(
    gateway || wizard || meta?.lastTouchedVersion || agents?.defaults || agents?.list || (cron?.enabled && !cron.id),
  );
}

function summarize(mistakes: Mistake[]): string {
  const shown = mistakes.slice(0, 3).map(describe).join(" | ");
  return mistakes.length > 3 ? `${shown} | and ${mistakes.length - 3} more` : shown;
}

function whyOff(schema: z.ZodType, entry: object, filled: object, lookUp: LookUp): Switchable["off"] {
  const uses: { name: string; place: string }[] = [];
  mapSettings(entry, (setting, path) => {
    uses.push(...namesIn(setting).map((name) => ({ name, place: pathText(path) })));
    return setting;
  });
  if (uses.length === 0) return undefined;

  const unset = [...new Set(uses.map(({ name }) => name))].filter((name) => !lookUp(name));
  if (unset.length > 0) {
    return { cause: `${unset.join(", ")} ${unset.length > 1 ? "are" : "is"} not set`, fix: howToSet(unset) };
  }
  // The schema lets `${NAME}` pass unchecked, so a value that holds one must not reach it.
  const nested = uses.find(({ name }) => namesIn(lookUp(name)).length > 0);
  if (nested)
    return { cause: `${nested.name} holds another \${NAME} in place of a value`, fix: howToSet([nested.name]) };

  const [mistake] = examine(schema, filled).mistakes;
  if (!mistake) return undefined;
  const atFault = uses.filter(({ place }) => place.startsWith(pathText(mistake.path))).map(({ name }) => name);
  return { cause: `${atFault.join(", ")} is invalid: ${describe(mistake)}`, fix: howToSet(atFault) };
}

const howToSet = (names: string[]): string =>
  `${names.map((name) => `npx wrangler secret put ${name}`).join(" && ")} (locally: .dev.vars)`;
