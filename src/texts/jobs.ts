import { clip } from "../lib/text.ts";
import type { JobView } from "../types/job.ts";
import { nameOf } from "./names.ts";

export const jobInWords = ({ description, timezone, enabled, message }: JobView): string =>
  `${enabled ? `${description} (${timezone})` : "Paused"}: ${clip(message, 500)}`;

/** A stranger may have chosen the job's words, so the text names their trigger. For /mcp, `agent` does. */
export function jobChangedText(agent: string, trigger: string, done: string, job: JobView): string {
  const origin = job.isFenced && trigger !== "mcp" ? `For ${nameOf(trigger)}, ` : "";
  return `${origin}${agent} ${done} the ${job.reminder ? "reminder" : "job"} ${job.id}. ${jobInWords(job)}`;
}

/** A reminder that was not set in the owner's chat says where it comes from. */
export const reminderText = (message: string, trigger: string): string =>
  trigger === "owner" ? message : `Reminder from ${nameOf(trigger)}:\n${message}`;
