import type { Command } from "commander";
import { agentList } from "../agents/index.ts";
import { checksADay, quotaWarnings } from "../bus/quotas.ts";
import { connectionOf, listens, wrongOwners } from "../channels/listening.ts";
import { ConfigMistakes, doubtsIn, entriesOf, readFile } from "../config/file.ts";
import { type Mistake, pathText, unknown } from "../config/issues.ts";
import { type Config, withSecrets } from "../config/load.ts";
import { sessionList } from "../config/sessions.ts";
import { RouseError } from "../lib/errors.ts";
import { LISTS } from "../schema.ts";
import { strayPatterns } from "../skills/approve.ts";
import { skillsIn } from "../skills/index.ts";
import { TRIGGER_KINDS } from "../triggers/index.ts";
import { print, printJson, table } from "./output.ts";
import { readConfigText, readEnv } from "./project.ts";

interface Options {
  config: string;
  json?: boolean;
  quiet?: boolean;
}

function strayApprovals(config: Config): Mistake[] {
  const tools = skillsIn(config).flatMap(({ prefix, tools = ["*"] }) => tools.map((tool) => `${prefix}_${tool}`));
  return entriesOf(config, agentList).flatMap(({ approve = [] }, index) =>
    strayPatterns(config, approve).map(({ pattern }) => ({
      path: ["agents", index, "approve"],
      cause: unknown("tool", pattern, tools),
    })),
  );
}

const strayOwners = ({ channels }: Config): Mistake[] =>
  channels.flatMap((entry, index) =>
    (listens(entry) ? wrongOwners(entry) : []).map(({ path, cause }) => ({
      path: ["channels", index, ...path],
      cause: `${cause}; \`npx rouse setup\` finds yours`,
    })),
  );

function review(name: string, env: Record<string, string>) {
  const file = readFile(LISTS, readConfigText(name), name);
  const config = withSecrets(LISTS, file, env);
  const strays = [...strayApprovals(config), ...strayOwners(config)];
  if (strays.length > 0) throw new ConfigMistakes(name, strays);
  const { transcription } = config;
  const written = config.writtenSecrets.map(
    (path) => `${path} holds a secret that is written out in the file; move it to .dev.vars and write "\${NAME}"`,
  );
  return {
    mistakes: [],
    // A session has nothing that could be off.
    entries: [
      ...LISTS.filter((list) => list !== sessionList).flatMap((list) =>
        entriesOf(config, list).map(({ id, off }) => ({ list: list.key, id, off: off?.cause })),
      ),
      ...(transcription
        ? [{ list: "transcription", id: transcription.type ?? "openai", off: transcription.off?.cause }]
        : []),
    ],
    secrets: [...new Set(["ROUSE_TOKEN", ...config.secretNames])].map((name) => ({ name, set: !!env[name]?.trim() })),
    warnings: [
      ...written,
      ...doubtsIn(LISTS, file),
      ...(config.plan === "free" ? quotaWarnings(checksADay(config, TRIGGER_KINDS)) : []),
    ],
  };
}

/** A mistake still ends the command with its line, and with exit code 1. */
function checkAsJson(file: string): void {
  try {
    printJson(review(file, readEnv()));
  } catch (error) {
    const mistakes =
      error instanceof ConfigMistakes ? error.mistakes : [{ path: [], cause: RouseError.from(error).message }];
    printJson({ mistakes: mistakes.map(({ path, cause }) => ({ path: pathText(path), cause })) });
    throw error;
  }
}

function check({ config: file, quiet }: Options): void {
  const report = review(file, readEnv());
  print(`${file} is valid.`);
  for (const warning of report.warnings) print(`Warning: ${warning}`);
  if (quiet) return;

  print("");
  table([["LIST", "ID", "HERE"], ...report.entries.map(({ list, id, off }) => [list, id, off ? `off: ${off}` : "ok"])]);
  print("");
  table([["SECRET", "HERE"], ...report.secrets.map(({ name, set }) => [name, set ? "set" : "not set"])]);
  print("");
  // On Cloudflare, a channel that polls or has a socket would be deaf.
  const { channels } = withSecrets(LISTS, readFile(LISTS, readConfigText(file), file), readEnv());
  const needsServe = channels.filter(listens).some(connectionOf);
  print(`Put each secret in .dev.vars as NAME=value. Then ${needsServe ? "run Rouse" : "deploy"} with them:`);
  print(needsServe ? "  npx rouse serve" : "  npx wrangler deploy --secrets-file .dev.vars");
}

export function register(program: Command): void {
  program
    .command("check")
    .description("check the config, and list the secrets that it needs")
    .option("--config <file>", "the config file", "openclaw.json")
    .option("--quiet", "print only mistakes and warnings")
    .option("--json", "print JSON")
    .action((options: Options) => (options.json ? checkAsJson(options.config) : check(options)));
}
