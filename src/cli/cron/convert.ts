import * as z from "zod";
import { DAY, HOUR, MINUTE, SECOND } from "../../lib/time.ts";

const text = z.string().nullish();
const number = z.number().nullish();

/** A job as `openclaw cron list --json` prints it. */
export const openclawJob = z.looseObject({
  id: z.string(),
  name: text,
  enabled: z.boolean().nullish(),
  declarationKey: text,
  agentId: text,
  createdAtMs: number,
  sessionTarget: text,
  wakeMode: text,
  deleteAfterRun: z.boolean().nullish(),
  schedule: z.object({
    kind: z.string(),
    expr: text,
    tz: text,
    at: text,
    everyMs: number,
    anchorMs: number,
    staggerMs: number,
  }),
  payload: z.looseObject({ kind: text, message: text, text, toolsAllow: z.array(z.string()).nullish() }),
  delivery: z.object({ mode: text, channel: text, to: text }).nullish(),
});
type OpenclawJob = z.infer<typeof openclawJob>;

/** What the Rouse that takes the jobs has. */
export interface Importer {
  timezone: string;
  agents: string[];
  /** Each channel's id and, as `detail`, its type. */
  channels: { id: string; detail?: string }[];
}

type Timing = { schedule?: string; at?: string; timezone?: string };
export type Converted = Timing & { name?: string; enabled: boolean; message: string };

/** Fields that say nothing about what a job does, beside those that are read here. */
const BOOKKEEPING =
  "displayName description updatedAtMs state status nextRunAtMs configRevision effectiveAgentId scheduledToolPolicy";
const KNOWN = new Set([...Object.keys(openclawJob.shape), ...BOOKKEEPING.split(" ")]);

export const isBuiltIn = ({ declarationKey }: OpenclawJob): boolean =>
  /^(heartbeat|skill-collection-review):/.test(declarationKey ?? "");

/** The job in Rouse's terms. Each difference goes into `notes`; what cannot be carried over at all throws. */
export function convert(job: OpenclawJob, to: Importer, notes: string[]): Converted {
  const { payload, agentId, sessionTarget } = job;
  const message = payload.message ?? payload.text;
  if (!message) throw new Error(`its payload (${payload.kind}) has no text`);
  const timing = timingOf(job, to, notes);
  const replyTo = replyOf(job, to, notes);

  const agent = to.agents.find((id) => id === agentId);
  if (agentId && agentId !== "main" && !agent) notes.push(`there is no agent "${agentId}", so the default one runs it`);
  const sessionId = sessionTarget === "main" ? "main" : /^session:(.+)/.exec(sessionTarget ?? "")?.[1];
  if (sessionTarget && !sessionId) notes.push(`sessionTarget "${sessionTarget}": its runs share a session and history`);
  if (job.wakeMode === "next-heartbeat") notes.push("wakeMode: it runs at its time, not at the next heartbeat");
  if (job.deleteAfterRun) notes.push("deleteAfterRun: it stays in the list after its run");
  if (payload.toolsAllow && !payload.toolsAllow.includes("*"))
    notes.push("toolsAllow: it has all of its agent's skills");
  const unknown = [
    ...Object.keys(job).filter((key) => !KNOWN.has(key) && !/^last[A-Z]/.test(key)),
    ...Object.keys(payload).flatMap((key) => (key in openclawJob.shape.payload.shape ? [] : `payload.${key}`)),
  ];
  if (unknown.length > 0) notes.push(`left out: ${unknown.join(", ")}`);

  const routing = { agent, sessionId, replyTo };
  return { name: job.name || undefined, enabled: job.enabled ?? true, message, ...timing, ...routing };
}

function timingOf({ schedule, createdAtMs }: OpenclawJob, to: Importer, notes: string[]): Timing {
  const { kind, expr, tz, at, everyMs, anchorMs, staggerMs } = schedule;
  if (staggerMs) notes.push(`staggerMs: it runs on time, not up to ${staggerMs / SECOND} s later`);
  if (kind === "at" && at) return { at, timezone: tz ?? "UTC" };
  if (kind === "every" && everyMs) return { schedule: every(everyMs, anchorMs ?? createdAtMs ?? 0), timezone: "UTC" };
  if (kind !== "cron" || !expr) throw new Error(`its schedule (${kind}) is not supported`);

  if (!tz) notes.push(`it has no zone: OpenClaw used its host's, and here it follows the config's (${to.timezone})`);
  // OpenClaw takes either day field even if one is `*/n`. Here it does so when that field is written as a range.
  const fields = expr.trim().split(/\s+/);
  const [day = "*", month, weekday = "*"] = fields.slice(-3);
  const either = fields.length >= 5 && day !== "*" && weekday !== "*";
  const ranged = [...fields.slice(0, -3), day.replace(/^\*/, "1-31"), month, weekday.replace(/^\*/, "0-6")];
  return { schedule: either ? ranged.join(" ") : expr, timezone: tz ?? undefined };
}

/** An interval as a schedule in UTC, in step with its anchor. */
function every(interval: number, anchor: number): string {
  const start = new Date(anchor);
  const [second, minute, hour] = [start.getUTCSeconds(), start.getUTCMinutes(), start.getUTCHours()];
  const fits = (unit: number, whole: number): boolean =>
    interval > 0 && interval % unit === 0 && whole % interval === 0;
  const steps = (first: number, unit: number, max: number): string => {
    const step = interval / unit;
    if (step > max) return String(first);
    return step === 1 ? "*" : first % step === 0 ? `*/${step}` : `${first % step}-${max}/${step}`;
  };
  const seconds = second === 0 ? "" : `${second} `;
  if (fits(MINUTE, HOUR)) return `${seconds}${steps(minute, MINUTE, 59)} * * * *`;
  if (fits(SECOND, MINUTE)) return `${steps(second, SECOND, 59)} * * * * *`;
  if (fits(HOUR, DAY)) return `${seconds}${minute} ${steps(hour, HOUR, 23)} * * *`;
  if (interval === 7 * DAY) return `${seconds}${minute} ${hour} * * ${start.getUTCDay()}`;
  throw new Error(`no crontab schedule repeats every ${interval / MINUTE} minutes`);
}

function replyOf({ delivery }: OpenclawJob, to: Importer, notes: string[]): string[] | undefined {
  if (!delivery) return undefined;
  if (delivery.mode === "none") return [];
  const wanted = delivery.mode === "webhook" ? "webhook" : delivery.channel;
  const channel = to.channels.find(({ id }) => id === wanted) ?? to.channels.find(({ detail }) => detail === wanted);
  // A webhook's address may hold a secret.
  const place = [wanted, delivery.mode === "webhook" ? undefined : delivery.to].filter(Boolean).join(" ");
  notes.push(`delivery to ${place || "the last chat"}: replies go to ${channel?.id ?? "the default channel"}`);
  return channel && [channel.id];
}
