import type { Problem } from "../types/problem.ts";
import type { Quota } from "../types/status.ts";
import { isAbout } from "../types/subject.ts";
import { isTriggerKey } from "../types/trigger.ts";
import { SLACK_HINT } from "./commands.ts";
import { counted, dashboardAt, type Means, nameOf, stepText } from "./names.ts";

const HEADLINES: Record<string, string> = {
  http_402: "is out of credit",
  no_credit: "is out of credit",
  unreadable_event: "has an event that Rouse cannot read",
  silence: "has gone quiet",
  storage_low: "is nearly full",
  storage_full: "is full",
};

function headlineOf({ subject, kind, code, trigger = "" }: Problem): string {
  const source = isTriggerKey(trigger) ? ` from ${nameOf(trigger)}` : "";
  if (kind === "dead") return `could not ${isAbout(subject, "channel") ? "deliver" : "handle"} a message${source}`;
  const byKind = { unavailable: "is unavailable", setup: "is not set up right", budget: "is out of budget" };
  return HEADLINES[code] ?? byKind[kind];
}

/** What happens next, and what the owner can do. */
function adviceOn({ subject, kind, code, fix }: Problem, means: Means): string {
  const step = stepText(fix);
  if (kind === "dead") {
    const retry = isAbout(subject, "agent", "channel") ? " and try it again" : "";
    return `Rouse has stopped trying. ${step}You can read it${retry} in ${dashboardAt(means.url)}.`;
  }
  if (HEADLINES[code] === HEADLINES.no_credit) return "Add credit to the account, and Rouse goes on by itself.";
  if (kind === "budget") return "Rouse goes on by itself at midnight, with the new day's budget.";
  if (isAbout(subject, "node")) return "Wake that computer, and check that it is online. Rouse then goes on by itself.";
  if (code === "silence")
    return `Check that its source still sends. You can see what did arrive in ${dashboardAt(means.url)}.`;
  if (kind === "setup")
    return `Rouse cannot fix this by itself. ${step}The exact steps are in ${dashboardAt(means.url)}, and may need a computer.`;
  return `${step}Rouse keeps trying, and tells you when it works again.`;
}

export function alertText(problem: Problem, waiting: number, means: Means, secrets: string[] = []): string {
  const check = ` Send /status to check on it.${means.isOnSlack ? ` ${SLACK_HINT}` : ""}`;
  const status = means.hasChat && problem.kind !== "dead" ? check : "";
  return [
    `Rouse: ${nameOf(problem.subject)} ${headlineOf(problem)}.`,
    `Cause: ${problem.cause}`,
    ...(problem.kind === "setup" && secrets.length > 0 ? [`It uses ${secrets.join(" and ")}.`] : []),
    ...(waiting > 0 ? [`${counted(waiting, "message")} ${waiting === 1 ? "is" : "are"} kept waiting.`] : []),
    adviceOn(problem, means) + status,
  ].join("\n");
}

export function recoveryText({ subject, cause, kind }: Problem, means: Means): string {
  const next =
    kind === "dead"
      ? `What failed earlier is not tried again by itself. You can see it in ${dashboardAt(means.url)}.`
      : "Anything that waited now goes ahead.";
  return `Rouse: ${nameOf(subject)} has recovered.\nThe cause was: ${cause}\n${next}`;
}

export function quotaText({ name, used, limit }: Quota, means: Means): string {
  const start = `Rouse: about ${used} of the ${limit} "${name}" that Cloudflare's Free plan allows each day are used.`;
  if (name === "KV writes") return `${start}\nIf they run out, nothing is lost or repeated, so you need do nothing.`;
  const advice = `You can see which trigger is busy in ${dashboardAt(means.url)}. Cloudflare's Paid plan has no daily limit.`;
  return `${start}\nIf they run out, Rouse refuses or holds new events until 00:00 UTC.\n${advice}`;
}

export const missedEventsText = (trigger: string, event: string): string =>
  `Rouse: ${nameOf(trigger)} may have missed some "${event}" events, and its server cannot send them again. ` +
  "New ones still arrive. If you were expecting one, check that service yourself.";
