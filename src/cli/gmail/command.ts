import { readFileSync } from "node:fs";
import type { Command } from "commander";
import JSON5 from "json5";
import { entriesOf } from "../../config/file.ts";
import { RouseError } from "../../lib/errors.ts";
import type { GmailEntry } from "../../triggers/gmail/schema.ts";
import { gmailList } from "../../triggers/gmail/schema.ts";
import { print } from "../output.ts";
import { readEnv } from "../project.ts";
import { readConfig } from "../read-config.ts";
import { setupCommands } from "./setup.ts";

export function register(program: Command): void {
  const gmail = program.command("gmail").description("connect a Gmail account");
  const command = (name: string, description: string): Command =>
    gmail
      .command(name)
      .description(description)
      .argument("[id]", "the gmail entry, if there are several")
      .option("--config <file>", "the config file", "openclaw.json");

  command("auth", "get a refresh token through Google's consent page").action(
    async (id: string | undefined, { config }: { config: string }) => {
      const { account, secretName } = await readAccount(config, id, ["clientId", "clientSecret"]);
      const { authorize } = await import("./auth.ts");
      await authorize(account, secretName("refreshToken") ?? "GOOGLE_REFRESH_TOKEN");
    },
  );

  command("setup", "print the gcloud commands that make Gmail push to the Worker")
    .option("--url <url>", "the deployed Worker's URL (default: ROUSE_URL)")
    .action(async (id: string | undefined, options: { config: string; url?: string }) => {
      const needed = ["pubsubTopicName", "gcpProjectId", "pushServiceAccount", "subscriptionName", "audience"];
      const { account, env } = await readAccount(options.config, id, needed);
      print(setupCommands(account, options.url ?? env.ROUSE_URL));
    });
}

interface Found {
  account: GmailEntry;
  env: Record<string, string>;
  secretName(field: string): string | undefined;
}

/** These commands run before all secrets exist, so only the `needed` fields must have theirs. */
async function readAccount(file: string, id: string | undefined, needed: string[]): Promise<Found> {
  const config = readConfig(file);
  const gmail = entriesOf(config, gmailList);
  const account = gmail.find((entry) => (id ? entry.id === id : gmail.length === 1));
  if (!account) {
    const ids = gmail.map((entry) => entry.id).join(", ");
    if (!ids)
      throw new RouseError("no_gmail", `${file} has no gmail entry`, { fix: "add one: see docs/guides/gmail.md" });
    throw new RouseError("which_gmail", `name one of the gmail entries in ${file}: ${ids}`);
  }
  const written = JSON5.parse(readFileSync(file, "utf8")).gmail[gmail.indexOf(account)];
  const secretName = (field: string): string | undefined => /\$\{(\w+)\}/.exec(written[field])?.[1];
  const unset = needed.map(secretName).find((name) => name && config.missingSecrets.includes(name));
  if (unset) throw new RouseError("unset_secret", `${unset} is not set`, { fix: `add ${unset}=… to .dev.vars` });
  return { account, env: readEnv(), secretName };
}
