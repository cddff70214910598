import { clip } from "../lib/text.ts";
import type { Delay, StartedWrite } from "../types/chat.ts";
import { isAbout } from "../types/subject.ts";
import { excerpt, writesText } from "./commands.ts";
import { capitalised, dashboardAt, type Means, nameOf, stepText } from "./names.ts";

const brief = (cause: string): string => clip(cause.replace(/\s+/g, " "), 200);

/** The line that tells the owner why a message of theirs waits. */
export function delayText(delay: Delay): string {
  if (delay === "pause") return "Rouse is paused, so your message waits. Send /resume to get the answer.";
  if (delay === "request")
    return "The agent is waiting for you to approve or deny its request, and answers after that. Send /stop to cancel.";
  if (delay === "busy")
    return "The agent is still busy with earlier work, and answers after that. Send /stop to cancel.";
  return `${problemText(delay)} Send /stop to cancel.`;
}

function problemText({ subject, kind, cause }: Exclude<Delay, string>): string {
  const name = capitalised(nameOf(subject));
  if (kind === "budget") return `${name} has spent today's budget. Your message is kept, and answered after midnight.`;
  if (isAbout(subject, "node"))
    return `${name} is asleep or offline. Your message is kept, and answered when it is back.`;
  if (kind === "setup")
    return `${name} cannot work (${brief(cause)}). Your message is kept, and answered once that is put right.`;
  return `${name} is not answering (${brief(cause)}). Your message is kept, and Rouse keeps trying.`;
}

/** The line that tells the owner why a call that they approved is not done yet. */
export function approvedDelayText(delay: Delay, hasStarted: boolean, { hasChat }: Means): string {
  const start = `What you approved ${hasStarted ? "may have run. The rest of its task " : ""}has to wait`;
  if (delay === "pause")
    return `${start}, since Rouse is paused. ${hasChat ? "Send /resume" : "Resume it in the dashboard"} to go on.`;
  if (typeof delay === "string") return `${start} until the agent has finished other work.`;
  const { subject, kind, cause } = delay;
  const name = nameOf(subject);
  if (kind === "budget") return `${start} until midnight, since ${name} has spent today's budget.`;
  if (isAbout(subject, "node")) return `${start}, since ${name} is asleep or offline. Rouse goes on when it is back.`;
  return `${start}, since ${name} ${kind === "setup" ? "cannot work" : "is not answering"} (${brief(cause)}). Rouse keeps trying.`;
}

export function failedText(
  text: string,
  { cause, fix }: { cause: string; fix?: string },
  writes: StartedWrite[],
  { hasChat, url }: Means,
): string {
  const retry = hasChat ? "Send /retry to try again." : `You can try it again in ${dashboardAt(url)}.`;
  const line = `Rouse could not answer ${excerpt(text)} (${brief(cause)}). ${stepText(fix)}${retry}`;
  return [line, ...writesText(writes)].join("\n");
}

export const droppedText = (text: string, writes: StartedWrite[]): string =>
  [`Rouse dropped ${excerpt(text)}, which kept failing, to start the new conversation.`, ...writesText(writes)].join(
    "\n",
  );

export const NO_REPLY = "The agent has finished with your message, and gave no reply here.";

export const noReportText = (text: string): string =>
  `The agent has finished with ${excerpt(text)}, and reports nothing.`;
