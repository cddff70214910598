import { existsSync } from "node:fs";
import { type Command, Option } from "commander";
import { localTime } from "../../lib/zone.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import { preview } from "../../triggers/cron/describe.ts";
import type { JobView } from "../../types/job.ts";
import { type ApiOptions, callApi, withApi } from "../api.ts";
import { awaitReply } from "../messages.ts";
import { print, printError, printJson, table } from "../output.ts";

const pathOf = (id: string): string => `/api/cron/${encodeURIComponent(id)}`;

export function register(program: Command): void {
  const cron = program.command("cron").description("list, run and change scheduled jobs");
  const remote = (usage: string, description: string): Command => withApi(cron.command(usage).description(description));

  remote("list", "show each job, its next run and how its last run ended").action(list);

  for (const enabled of [true, false]) {
    const [usage, description] = enabled ? ["enable <id>", "resume a job, from now"] : ["disable <id>", "pause a job"];
    remote(usage, description).action(async (id: string, options: ApiOptions) => {
      show(enabled ? "Enabled" : "Disabled", await callApi(options, "PATCH", pathOf(id), { enabled }), options);
    });
  }

  remote("trust <id>", "turn a reminder into a job that the agent acts on, as on your own words").action(
    async (id: string, options: ApiOptions) => {
      const job = await callApi<JobView>(options, "PATCH", pathOf(id), { reminder: false });
      show("Trusted", job, options);
      if (!options.json) print(`The agent will be told: ${job.message}`);
    },
  );

  remote("trigger <id>", "run a job now, and print its reply")
    .option("--no-wait", "do not wait for the reply")
    .action(async (id: string, options: ApiOptions & { wait: boolean }) => {
      const run = await callApi<{ id: string; sessionId: string }>(options, "POST", `${pathOf(id)}/trigger`);
      if (options.wait) await awaitReply(options, run);
      else if (options.json) printJson(run);
      else print(`Queued ${run.id} in session ${run.sessionId}.`);
    });

  remote("add", "add a job, with no deploy")
    .requiredOption("--id <id>", "a short name, such as nightly-todo")
    .requiredOption("--message <text>", "what the agent is told")
    .option("--schedule <expr>", 'a crontab schedule in quotes, such as "0 23 * * *"')
    .option("--at <time>", "run once instead, such as 2031-03-01T09:00")
    .option("--timezone <zone>", "an IANA zone (default: the config's)")
    .option("--name <name>", "a name to show")
    .option("--agent <id>", "the agent that runs it")
    .option("--session <id>", "the session that it runs in (default: cron:<id>)")
    .option("--reply-to <channel...>", "the channels that get the reply")
    .option("--include <trigger...>", 'add what these triggers brought since the last run, such as "webhook:*"')
    .option("--skills <id...>", "the only skills that it may use (with --include, none by default)")
    .addOption(new Option("--missed <rule>", "what to do about a late run").choices(["once", "skip"]))
    .option("--reminder", "post the message as it is, with no model")
    .option("--disabled", "add it paused")
    .action(
      async ({ url, json, session, disabled, ...fields }: ApiOptions & { session?: string; disabled?: boolean }) => {
        const job = { ...fields, sessionId: session, enabled: !disabled };
        show("Added", await callApi({ url }, "POST", "/api/cron", job), { json });
      },
    );

  remote("remove <id>", "remove a job that a command or an agent added").action(
    async (id: string, options: ApiOptions) => show("Removed", await callApi(options, "DELETE", pathOf(id)), options),
  );

  remote("import <file>", "add the jobs that `openclaw cron list --all --json` printed")
    .option("--dry-run", "say what would happen, and add nothing")
    .action(async (file: string, options: ApiOptions) => (await import("./import.ts")).importJobs(file, options));

  cron
    .command("next <expr>")
    .description("say a schedule in words and list its next runs, with no server")
    .option("--timezone <zone>", "an IANA zone (default: the config's, or UTC if there is no config)")
    .option("--config <file>", "the config file (default: openclaw.json)")
    .option("--from <time>", "an ISO 8601 time to count from (default: now)")
    .option("--count <n>", "how many runs", "5")
    .option("--json", "print a list of ISO times")
    .action(async (schedule: string, options: ApiOptions & { timezone?: string; config?: string }) => {
      const { config = existsSync("openclaw.json") ? "openclaw.json" : undefined } = options;
      const { readConfig } = await import("../read-config.ts");
      const timezone = options.timezone ?? (config ? readConfig(config).timezone : "UTC");
      const { description, runs } = await preview({ ...options, timezone, schedule });
      warn(doubtAbout(timezone));
      if (options.json) return printJson(runs);
      print(`${description} (${timezone})`);
      table(runs.map((run) => [localTime(Date.parse(run), timezone), run]));
    });
}

const warn = (warning?: string): void => void (warning && printError(`Warning: ${warning}`));

async function list(options: ApiOptions): Promise<void> {
  const answer = await callApi<{ jobs: JobView[] }>(options, "GET", "/api/cron");
  if (options.json) return printJson(answer);
  if (answer.jobs.length === 0) return print("No jobs. Add one with: rouse cron add");
  table([
    ["ID", "SCHEDULE", "IN WORDS", "ZONE", "NEXT RUN", "LAST RUN", "KIND"],
    ...answer.jobs.map((job) => [
      job.id,
      job.schedule ?? "-",
      job.description,
      job.timezone,
      next(job),
      last(job),
      job.reminder ? "reminder" : "job",
    ]),
  ]);
  for (const { id, warning } of answer.jobs) if (warning) print(`Warning: ${id}: ${warning}`);
}

function next({ enabled, nextRun, timezone }: JobView): string {
  if (!enabled) return "disabled";
  return nextRun ? localTime(Date.parse(nextRun), timezone) : "none";
}

function last({ lastRun, timezone }: JobView): string {
  if (!lastRun) return "never";
  const { status, at, error } = lastRun;
  return `${status} at ${localTime(Date.parse(at), timezone)}${error ? `: ${error}` : ""}`;
}

function show(done: string, job: JobView, { json }: ApiOptions): void {
  if (json) printJson(job);
  else
    print(`${done} ${job.id}. ${job.description} (${job.timezone}).${job.nextRun ? ` Next run: ${next(job)}.` : ""}`);
}
