import { clip } from "../lib/text.ts";
import { localTime } from "../lib/zone.ts";
import type { JobView } from "../types/job.ts";
import type { Status } from "../types/message.ts";
import type { Health } from "../types/objects.ts";
import type { ProblemView } from "../types/status.ts";
import { dollars, type UsageRow } from "../types/usage.ts";
import { excerpt } from "./commands.ts";
import { capitalised, counted, nameOf } from "./names.ts";

// The parts of the answer to /status.

const LISTED_PROBLEMS = 10;
const LISTED_JOBS = 3;

export const unreadText = (part: string): string => `Rouse cannot read ${part} right now.`;

export function conversationText(running: string | undefined, waiting: number, why?: string): string {
  const lines = [
    ...(running === undefined ? [] : [`The agent is working on ${excerpt(running)}.`]),
    ...(waiting > 0 ? [`Waiting in this conversation: ${counted(waiting, "message")}. ${why ?? ""}`.trim()] : []),
  ];
  return lines.join("\n") || "Nothing is running in this conversation.";
}

export function elsewhereText(messages: { text: string }[]): string {
  const lines = messages.map(({ text }) => `- ${excerpt(text)}`);
  return lines.length > 0 ? ["Your replies to posts that have no answer yet:", ...lines].join("\n") : "";
}

export function nodeTasksText(tasks: { text: string; status: Status; behind: number }[]): string {
  const lines = tasks.map(({ text, status, behind }) => {
    const state = status === "running" ? "is running" : status === "asking" ? "waits for your approval" : "is waiting";
    return `- ${excerpt(text)} ${state}${behind > 0 ? `, with ${counted(behind, "message")} behind it` : ""}.`;
  });
  return lines.length > 0 ? ["On your computer:", ...lines].join("\n") : "";
}

export function healthText({ pausedAt, isAsking, problems }: Health): string {
  const rest = problems.length - LISTED_PROBLEMS;
  return [
    ...(pausedAt ? ["Rouse is paused. Send /resume to go on."] : []),
    ...(isAsking ? ["A request is waiting for your approval."] : []),
    problems.length > 0 ? "Problems:" : "There are no problems.",
    ...problems.slice(0, LISTED_PROBLEMS).map(problemLine),
    ...(rest > 0 ? [`- and ${rest} more, which the dashboard lists`] : []),
  ].join("\n");
}

function problemLine({ subject, cause, waiting, dead }: ProblemView): string {
  const count = dead
    ? ` (${counted(dead, "message")} failed)`
    : waiting
      ? ` (${counted(waiting, "message")} waiting)`
      : "";
  return `- ${capitalised(nameOf(subject))}${count}: ${clip(cause, 200)}`;
}

export function spendingText(today: UsageRow | undefined): string {
  if (!today?.turns && !today?.tokens) return "Nothing has been spent today.";
  const { turns, tokens, costUsd, unpricedTurns } = today;
  // Some agents report a cost and no tokens.
  const used = `${tokens > 0 ? `${tokens.toLocaleString("en")} tokens in ` : ""}${counted(turns, "run")} of an agent`;
  if (costUsd === null) return `Spent today: ${used}, at an unknown price.`;
  const unpriced = unpricedTurns > 0 ? ` That leaves out ${counted(unpricedTurns, "run")} at an unknown price.` : "";
  return `Spent today: ${dollars(costUsd)}, for ${used}.${unpriced}`;
}

export function jobsText(jobs: JobView[], timezone: string): string {
  const next = jobs
    .flatMap(({ name, enabled, nextRun }) => (enabled && nextRun ? { name, at: Date.parse(nextRun) } : []))
    .sort((a, b) => a.at - b.at)
    .slice(0, LISTED_JOBS);
  if (next.length === 0) return "No jobs are scheduled.";
  return ["Next jobs:", ...next.map(({ name, at }) => `- ${localTime(at, timezone)}: ${name}`)].join("\n");
}
