import { existsSync, readFileSync } from "node:fs";
import { JsonArrayNode, JsonObjectNode, JsonParser } from "@croct/json5-parser";
import { ConfigMistakes, readFile } from "../../config/file.ts";
import { expand, namesIn } from "../../config/secrets.ts";
import { isLoopback } from "../../lib/loopback.ts";
import { LISTS } from "../../schema.ts";
import { serverUrl } from "../api.ts";
import { withDevVars } from "../dev-vars.ts";
import { starterConfig, withLocalZone } from "../init.ts";
import { packageDir } from "../package.ts";
import { readConfigText, readEnv, writeWhole } from "../project.ts";

export const CONFIG = "openclaw.json";
const STYLE = { property: { unquoted: true }, object: { colonSpacing: true, commaSpacing: true } };

function currentConfig(): string {
  if (!existsSync(CONFIG)) return starterConfig();
  const text = readConfigText();
  try {
    readFile(LISTS, text);
  } catch (error) {
    // The set-up may mend a channel, and checks the whole config again before it saves.
    const isInChannel = ({ path }: ConfigMistakes["mistakes"][number]) => path[0] === "channels" && path.length > 1;
    if (!(error instanceof ConfigMistakes && error.mistakes.every(isInChannel))) throw error;
  }
  // A clone of the repository has the shipped file, whose zone nobody chose.
  return text === readConfigText(`${packageDir}/${CONFIG}`) ? withLocalZone(text) : text;
}

/** The config and its secrets as the set-up changes them. No file changes until `save`. */
export class Draft {
  readonly config: JsonObjectNode = JsonParser.parse(currentConfig(), JsonObjectNode);
  readonly env: Record<string, string> = readEnv();
  readonly #changed: Record<string, string | undefined> = {};

  /** Where Rouse runs, unless that is this machine. */
  get deployedUrl(): string | undefined {
    const url = this.env.ROUSE_URL && serverUrl(this.env.ROUSE_URL);
    return url && !isLoopback(new URL(url)) ? url : undefined;
  }

  entries(list: string): JsonObjectNode[] {
    const all = this.config.has(list) ? this.config.get(list, JsonArrayNode).elements : [];
    return all.filter((entry) => entry instanceof JsonObjectNode);
  }

  /** Adds an entry with an unused id. */
  add(list: string, id: string, place: "push" | "unshift" = "push"): JsonObjectNode {
    const taken = this.entries(list).map((entry) => this.setting(entry, "id"));
    let unused = id;
    for (let serial = 2; taken.includes(unused); serial++) unused = `${id}-${serial}`;
    const entry = JsonObjectNode.of({ id: unused });
    if (!this.config.has(list)) this.config.set(list, []);
    this.config.get(list, JsonArrayNode)[place](entry);
    return entry;
  }

  /** The value with each `${NAME}` filled in, unless that leaves it empty. */
  fill(value: unknown): string | undefined {
    return expand(String(value ?? ""), (name) => this.env[name]?.trim() ?? "") || undefined;
  }

  setting(entry: JsonObjectNode | undefined, key: string): string | undefined {
    return this.fill(entry?.toJSON()[key]);
  }

  /** A secret that needs no question: the entry's own, or else the variable `name` if no other entry uses that. */
  given(name: string, entry: JsonObjectNode, key: string): string | undefined {
    return this.setting(entry, key) ?? ((!this.#isUsed(name) && this.env[name]) || undefined);
  }

  /** Keeps the secret in `.dev.vars`, under the name that the entry uses already or else under `name`. */
  setSecret(entry: JsonObjectNode, key: string, name: string, value: string): void {
    const written = String(entry.toJSON()[key] ?? "");
    const [used] = namesIn(written);
    const variable = used && written === `\${${used}}` ? used : this.#unused(name);
    if (variable !== used) entry.set(key, `\${${variable}}`);
    this.setVariable(variable, value);
  }

  /** Another entry that uses a name must not get this entry's secret. */
  #unused(name: string): string {
    let unused = name;
    for (let serial = 2; this.#isUsed(unused); serial++) unused = `${name}_${serial}`;
    return unused;
  }

  #isUsed(name: string): boolean {
    return namesIn(JSON.stringify(this.config.toJSON())).includes(name);
  }

  /** No value removes it. */
  setVariable(name: string, value: string | undefined): void {
    this.#changed[name] = value;
    if (value === undefined) delete this.env[name];
    else this.env[name] = value;
  }

  /** Throws if the config has a mistake. */
  text(): string {
    const text = this.config.toString(STYLE);
    readFile(LISTS, text);
    return text;
  }

  /** The secrets go first, so that no config names one that is missing. */
  save(): void {
    const text = this.text();
    const saved = existsSync(".dev.vars") ? readFileSync(".dev.vars", "utf8") : "";
    writeWhole(".dev.vars", withDevVars(saved, this.#changed));
    writeWhole(CONFIG, text);
    // From here on the files count, as they will once this command has ended.
    for (const name of Object.keys(this.#changed)) delete process.env[name];
  }
}
