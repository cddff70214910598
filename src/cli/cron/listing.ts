import { readFileSync } from "node:fs";
import { jsonIn } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { iso } from "../../lib/time.ts";

type Fields = Record<string, unknown>;

/** The jobs in what `openclaw cron list --json` printed, in today's spelling, and not yet checked. */
export function readListing(file: string): { jobs: Fields[]; hasMore: boolean } {
  try {
    // TextDecoder drops a byte order mark.
    const listing = listingIn(new TextDecoder().decode(readFileSync(file)));
    return { jobs: listing.jobs.map((job) => modernized(Object(job))), hasMore: listing.hasMore === true };
  } catch (error) {
    throw new RouseError("invalid_import", `cannot import ${file}: ${RouseError.from(error).message}`, {
      fix: "save it as UTF-8 with: openclaw cron list --all --json > jobs.json",
    });
  }
}

/** OpenClaw prints log lines around the JSON. The JSON starts a line, and ends on it or on a later unindented line. */
function listingIn(text: string): { jobs: unknown[]; hasMore?: unknown } {
  const lines = text.split("\n").map((line) => line.trimEnd());
  const candidates = lines.flatMap((line, start) => {
    if (!/^[{[]/.test(line)) return [];
    const end = /^[{[]$/.test(line) ? lines.findIndex((later, at) => at > start && /^[}\]]$/.test(later)) : start;
    return lines.slice(start, end + 1).join("\n");
  });
  const values = [text, ...candidates].map(jsonIn);
  // A log line can be a bare list too, so that comes second.
  const listing = values.find((value) => Array.isArray(Object(value).jobs));
  if (listing) return Object(listing);
  const jobs = values.find(Array.isArray);
  if (jobs) return { jobs };
  if (candidates.length > 0) JSON.parse(text);
  throw new Error('it holds no JSON with a list of "jobs"');
}

/** Earlier versions of OpenClaw had other names and places for some fields. */
function modernized({ jobId, message, text, ...job }: Fields): Fields {
  const { deliver, channel, provider, to, ...payload }: Fields = {
    ...((message ?? text) ? { message: message ?? text } : {}),
    ...Object(job.payload),
  };
  const delivery =
    deliver === false ? { mode: "none" } : (channel ?? provider) ? { channel: channel ?? provider, to } : undefined;
  return {
    ...job,
    id: job.id ?? jobId ?? job.name,
    schedule: scheduleOf(job.schedule),
    payload,
    delivery: job.delivery ?? delivery,
  };
}

function scheduleOf(written: unknown): unknown {
  if (typeof written === "string") return scheduleOf(/^\d{4}-/.test(written) ? { at: written } : { expr: written });
  if (!written) return written;
  const { cron, atMs, ...schedule }: Fields = Object(written);
  const time = schedule.at ?? atMs;
  const at = /^\d{10,14}$/.test(String(time)) ? iso(Number(time)) : time;
  const expr = schedule.expr ?? cron;
  const kind = schedule.kind ?? (expr ? "cron" : at ? "at" : "every");
  return { ...schedule, kind: String(kind).toLowerCase(), at, expr };
}
