import type * as z from "zod";
import { checksum } from "../lib/text.ts";
import type { List, TypedEntry } from "./entries.ts";
import type { ConfigFile, TopLevel } from "./file.ts";
import { entriesOf } from "./file.ts";
import { describe, examine, type Path, pathText } from "./issues.ts";
import { mapTexts } from "./marks.ts";
import { masker } from "./mask.ts";
import { type Plan, planOf } from "./plan.ts";
import { expand, insertionsIn, namesIn, redactor } from "./secrets.ts";
import type { SessionEntry } from "./sessions.ts";
import type { Steps } from "./steps.ts";
import { stepsOn } from "./steps.ts";
import { type Transcription, transcriptionSchema } from "./transcription.ts";

/** The file with its secrets filled in. `entriesOf` gives any list with the fields of its own schema. */
export interface Config extends TopLevel {
  sessions: SessionEntry[];
  agents: TypedEntry[];
  skills: TypedEntry[];
  channels: TypedEntry[];
  transcription?: Transcription;
  /** Each `${NAME}` that the file uses, and `ROUSE_MCP_TOKEN` if that is set. */
  secretNames: string[];
  /** Those of them that are unset or empty. */
  missingSecrets: string[];
  /** The paths of the secrets that stand in the file itself. */
  writtenSecrets: string[];
  /** The names in each entry's credentials, by its list's key and its id, as `agents:assistant`. */
  credentials: Record<string, string[]>;
  /** "free", "paid", or "local" where Cloudflare's quotas do not apply. */
  plan: Plan;
  steps: Steps;
  /** Hides the credentials, and nothing else. */
  redact(text: string): string;
  /** A stored record as an export has it. It hides the same credentials, and the record stays fit for use. */
  mask(record: object): unknown;
}

type LookUp = (name: string) => string;

/** A `${NAME}`, and where in its entry it stands. */
interface Use {
  name: string;
  place: string;
}

/** A secret that is unset or invalid switches off only the entry that needs it. */
export function withSecrets(lists: List[], { $schema, ...file }: ConfigFile, env: object): Config {
  const lookUp: LookUp = (name) => {
    const value: unknown = Reflect.get(env, name);
    // A secret that was pasted or piped in often brings a line break along.
    return typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  };
  const names = new Set<string>();
  const declared = [lookUp("ROUSE_TOKEN"), lookUp("ROUSE_MCP_TOKEN")];
  if (lookUp("ROUSE_MCP_TOKEN")) names.add("ROUSE_MCP_TOKEN");
  const inserted: string[] = [];
  const plainSettings = new Set([file.timezone]);
  const writtenSecrets: string[] = [];
  const credentials: Config["credentials"] = {};
  const plan = planOf(lookUp("ROUSE_PLAN"));
  const steps = stepsOn(plan, lookUp("ROUSE_FROM_ENV"));

  function fillIn<Item extends object>(schema: z.ZodType<Item>, entry: Item, place: Path, subject: string): Item {
    const uses: Use[] = [];
    const filled = mapTexts(schema, entry, (text, { isSetting, secretsIn, secretsFrom }, path) => {
      const used = isSetting ? insertionsIn(text, lookUp) : [];
      const value = isSetting ? expand(text, lookUp) : text;
      const found = secretsIn?.(value, path.at(-1)) ?? [];
      declared.push(...found);
      if (!secretsIn && !secretsFrom) plainSettings.add(value);
      if (found.length > 0 && used.length === 0) writtenSecrets.push(pathText([...place, ...path]));
      for (const insertion of used) {
        const { name } = insertion;
        const pieces = secretsFrom?.(insertion) ?? [];
        uses.push({ name, place: pathText(path) });
        inserted.push(...pieces);
        if (secretsIn || pieces.length > 0) credentials[subject] = [...(credentials[subject] ?? []), name];
      }
      return value;
    });
    for (const { name } of uses) names.add(name);
    const off = uses.length > 0 && whyOff(schema, filled, uses, lookUp);
    return off ? { ...filled, off: { cause: off.cause, fix: steps.setSecrets(off.names) } } : filled;
  }

  const filled = lists.map((list) => [
    list.key,
    entriesOf(file, list).map((entry, at) => fillIn(list.schema, entry, [list.key, at], `${list.key}:${entry.id}`)),
  ]);
  const transcription =
    file.transcription && fillIn(transcriptionSchema, file.transcription, ["transcription"], "transcription");
  // A mailbox's address is still an address where a header or a URL repeats it.
  const secrets = [...declared, ...inserted.filter((piece) => !plainSettings.has(piece))];
  return {
    ...file,
    ...Object.fromEntries(filled),
    transcription,
    secretNames: [...names],
    missingSecrets: [...names].filter((name) => !lookUp(name)),
    writtenSecrets,
    credentials,
    plan,
    steps,
    redact: redactor(secrets),
    mask: masker(secrets),
  };
}

/** The config, which also hides the credentials of an entry that is not in the file. */
export function alsoHiding<Item>(config: Config, schema: z.ZodType<Item>, entry: Item): Config {
  const secrets: string[] = [];
  mapTexts(schema, entry, (text, { secretsIn }, path) => {
    secrets.push(...(secretsIn?.(text, path.at(-1)) ?? []));
    return text;
  });
  const hide = redactor(secrets);
  return { ...config, redact: (text) => config.redact(hide(text)) };
}

function whyOff(
  schema: z.ZodType,
  filled: object,
  uses: Use[],
  lookUp: LookUp,
): { cause: string; names: string[] } | undefined {
  const unset = [...new Set(uses.map(({ name }) => name))].filter((name) => !lookUp(name));
  if (unset.length > 0) {
    return { cause: `${unset.join(", ")} ${unset.length > 1 ? "are" : "is"} not set`, names: unset };
  }
  // The schema lets `${NAME}` pass unchecked, so a value that holds one must not reach it.
  const nested = uses.find(({ name }) => namesIn(lookUp(name)).length > 0);
  if (nested) return { cause: `${nested.name} holds another \${NAME} in place of a value`, names: [nested.name] };

  const [mistake] = examine(schema, filled).mistakes;
  if (!mistake) return undefined;
  const atFault = uses.filter(({ place }) => place.startsWith(pathText(mistake.path))).map(({ name }) => name);
  return { cause: `${atFault.join(", ")} is invalid: ${describe(mistake)}`, names: atFault };
}

/** Changes with any setting or secret. */
export const editionOf = (config: Config): string => checksum(JSON.stringify(config));

/** A JSON value with no secret in any of its texts. */
export const withoutSecrets = <Value>(config: Config, value: Value): Value =>
  JSON.parse(JSON.stringify(value), (_, inner) => (typeof inner === "string" ? config.redact(inner) : inner));
