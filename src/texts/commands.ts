import { clip } from "../lib/text.ts";
import type { Command, StartedWrite } from "../types/chat.ts";
import { counted } from "./names.ts";

export const COMMANDS: Record<Command | "new", string> = {
  stop: "Stop the work in progress, and cancel your waiting messages",
  status: "See what is waiting, any problems, today's spending and the next jobs",
  retry: "Try the last failed message again",
  new: "Start a new conversation",
  pause: "Hold all work until you resume",
  resume: "Go on after a pause",
  help: "List these commands",
};

export const HELP = [
  "Write anything, and the agent answers. These commands go to Rouse itself, and cost nothing:",
  ...Object.entries(COMMANDS).map(([name, about]) => `/${name} - ${about}`),
].join("\n");

export const PAUSED = "Rouse is paused. It keeps what arrives, and starts nothing until you send /resume.";
export const RESUMED = "Rouse is running, and now takes up whatever has waited.";
export const NOTHING_TO_STOP = "There is nothing to stop in this conversation. To hold all other work, send /pause.";
export const ALREADY_ENDED = "That task has already ended, so nothing was stopped.";
export const NOT_FAILED = "That task has not failed or been stopped, so there is nothing to retry.";
export const NOTHING_TO_RETRY = "No message in this conversation has failed, so there is nothing to retry.";
export const SLACK_HINT = "In Slack, type a space before the slash.";

export const unconfirmedText = (command: Command): string =>
  `Rouse could not confirm that, so it may not have taken effect. Send /${command} again.`;

export const retriedText = (text: string): string => `Rouse is trying ${excerpt(text)} again.`;

/** The start of a message, by which its writer knows it. */
export const excerpt = (text: string): string => `"${clip(text.trim().replace(/\s+/g, " "), 80)}"`;

const LISTED_WRITES = 20;

export function writesText(writes: StartedWrite[]): string[] {
  const list = (heading: string, some: StartedWrite[]): string[] => {
    const lines = some.slice(0, LISTED_WRITES).map(({ name, input }) => `- ${name}${input ? ` (${input})` : ""}`);
    const rest = some.length - lines.length;
    return some.length > 0 ? [heading, ...lines, ...(rest > 0 ? [`- and ${rest} more`] : [])] : [];
  };
  const [done, unclear] = [writes.filter(({ isDone }) => isDone), writes.filter(({ isDone }) => !isDone)];
  return [
    ...list("This was already done, and is not undone:", done),
    ...list("This had started, so check whether it went through:", unclear),
  ];
}

export interface Stopped {
  /** The text of the oldest message. */
  text: string;
  others: number;
  writes: StartedWrite[];
  requests: number;
  /** An agent that runs its own tools had the turn. */
  hasOwnTools: boolean;
  /** A plain /retry would start it again. */
  canUndo: boolean;
}

export function stoppedText({ text, others, writes, requests, hasOwnTools, canUndo }: Stopped): string {
  const lines = [`Stopped ${excerpt(text)}${others > 0 ? ` and ${counted(others, "other message")}` : ""}.`];
  lines.push(...writesText(writes));
  if (hasOwnTools)
    lines.push("The agent was told to stop. It runs its own tools, so Rouse cannot see all that it did.");
  else if (writes.length === 0) lines.push("Nothing had been sent or changed.");
  if (requests > 0)
    lines.push(
      `Rouse has withdrawn ${counted(requests, "request")}, and nothing in ${requests === 1 ? "it" : "them"} was done.`,
    );
  if (canUndo) lines.push("If you did not mean that, send /retry now.");
  return lines.join("\n");
}
