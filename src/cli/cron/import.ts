import { describe, examine } from "../../config/issues.ts";
import { RouseError } from "../../lib/errors.ts";
import { checksum } from "../../lib/text.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import { parseCrontab } from "../../triggers/cron/crontab.ts";
import { refusePast } from "../../triggers/cron/schedule.ts";
import type { JobView } from "../../types/job.ts";
import type { StatusReport } from "../../types/status.ts";
import { type ApiOptions, callApi } from "../api.ts";
import { print, printJson } from "../output.ts";
import { convert, isBuiltIn, openclawJob } from "./convert.ts";
import { readListing } from "./listing.ts";

interface Outcome {
  id: string;
  status: "added" | "unchanged" | "skipped";
  /** Why it was skipped, or how it differs from the original. */
  notes: string[];
}

export async function importJobs(file: string, options: ApiOptions & { dryRun?: boolean }): Promise<void> {
  const { jobs, hasMore } = readListing(file);
  const [{ jobs: existing }, { timezone, agents, channels }] = await Promise.all([
    callApi<{ jobs: JobView[] }>(options, "GET", "/api/cron"),
    callApi<StatusReport>(options, "GET", "/api/status"),
  ]);
  const importer = { timezone, agents: agents.map(({ id }) => id), channels };

  async function importJob(id: string, fields: object): Promise<Outcome> {
    const notes: string[] = [];
    try {
      const { data: original, mistakes } = examine(openclawJob, fields);
      if (!original) throw new Error(mistakes.map(describe).join("; "));
      if (isBuiltIn(original)) throw new Error("it is one of OpenClaw's own");
      const job = convert(original, importer, notes);
      const twin = existing.find((other) => other.id === id);
      if (twin?.message === job.message && (twin.schedule ?? twin.at) === (job.schedule ?? job.at)) {
        return { id, status: "unchanged", notes };
      }
      if (twin) throw new Error("a different job has this id; remove that one to import it");
      if (job.schedule) parseCrontab(job.schedule);
      const doubt = job.timezone && doubtAbout(job.timezone);
      if (doubt) throw new Error(`tz: ${doubt}`);
      refusePast({ ...job, timezone: job.timezone ?? timezone });
      if (!options.dryRun) await callApi(options, "POST", "/api/cron", { id, ...job });
      return { id, status: "added", notes };
    } catch (error) {
      if (error instanceof RouseError && !/^(invalid|job)_/.test(error.code)) throw error;
      return { id, status: "skipped", notes: [RouseError.from(error).message] };
    }
  }

  const outcomes: Outcome[] = [];
  for (const [id, job] of withIds(jobs)) outcomes.push(await importJob(id, job));
  if (options.json) return printJson({ jobs: outcomes, hasMore });
  for (const { id, status, notes } of outcomes) {
    print(`${status.padEnd(9)} ${id}`);
    for (const note of notes) print(`          - ${note}`);
  }
  const count = (wanted: Outcome["status"]): string =>
    `${outcomes.filter(({ status }) => status === wanted).length} ${wanted}`;
  print(`${options.dryRun ? "Dry run: " : ""}${count("added")}, ${count("unchanged")}, ${count("skipped")}.`);
  if (hasMore) print("The file is only one page of OpenClaw's jobs (hasMore is true): import the others too.");
}

/** Ids come from names. The oldest job keeps a shared name, so that a later export gives the same ids. */
function withIds(jobs: Record<string, unknown>[]): Map<string, object> {
  const byId = new Map<string, object>();
  for (const job of jobs.toSorted((one, other) => (Number(one.createdAtMs) || 0) - (Number(other.createdAtMs) || 0))) {
    const [name, own] = [slug(String(job.name ?? "")).slice(0, 48), String(job.id ?? "")];
    const stem = name || "job";
    const choices = [
      name,
      ...[slug(own).slice(0, 8), slug(own).slice(0, 48), checksum(own)].map((end) => end && `${stem}-${end}`),
    ];
    byId.set(choices.find((id) => id && !byId.has(id)) ?? `${stem}-${checksum(own)}-${byId.size}`, job);
  }
  return byId;
}

const slug = (text: string): string =>
  (
    text
      .normalize("NFKD")
      .replace(/\p{M}/gu, "")
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? []
  ).join("-");
