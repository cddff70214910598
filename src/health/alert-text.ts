import { foreign } from "../lib/text.ts";
import { DAY, iso, MINUTE } from "../lib/time.ts";
import { dispatchInbound } from "../session/dispatch.ts";
import type { App } from "../types/app.ts";
import { RELAY } from "../types/destination.ts";
import type { Problem } from "../types/event.ts";
import type { Handling } from "../types/message.ts";

export const ALERT_SESSION = "rouse:alerts";

export interface Notification {
  id: string;
  text: string;
  replyTo?: Handling["replyTo"];
  chain?: string[];
}

/** Tells the owner something with no model, by the path of every other message: stored, in order, and retried. */
export async function notifyOwner(
  app: App,
  { id, text, replyTo = app.config.alertTo, chain }: Notification,
): Promise<void> {
  const raw = { triggerType: "alert" };
  await dispatchInbound(
    app,
    {
      id: `alert:${id}`,
      channel: "internal:alert",
      peerId: "system",
      chatId: ALERT_SESSION,
      text,
      timestamp: iso(Date.now()),
      raw,
    },
    // A cause quotes other services, so none of it is markup.
    { trigger: "alert", agent: RELAY, replyTo, skills: [], outside: foreign(text).outside, chain },
    { edgeCache: false },
  );
}

/** How long a problem lasts before it is worth an alert. */
export function patienceFor({ kind, subject }: Problem): number {
  if (kind !== "unavailable") return 0;
  return subject.startsWith("node:") ? DAY : 15 * MINUTE;
}

export function fixFor({ kind, subject, fix }: Problem): string {
  if (kind === "dead")
    return `${fix ? `${fix}; then ` : "see why with `rouse messages list --status dead`, then "}run \`rouse messages retry --status dead\``;
  if (fix) return fix;
  if (kind === "setup") return `correct the settings or secrets of ${subject}, then run \`wrangler deploy\``;
  return "Rouse keeps trying; follow it with `rouse status`";
}

const HEADLINES: Record<Problem["kind"], string> = {
  dead: "failed, and a message is dead",
  setup: "is not set up right",
  budget: "is out of budget",
  unavailable: "is unavailable",
};

export function alertText(problem: Problem, waiting: number): string {
  return [
    `Rouse: ${problem.subject} ${HEADLINES[problem.kind]}.`,
    `Cause: ${problem.cause}`,
    `Waiting: ${waiting} ${waiting === 1 ? "message" : "messages"}.`,
    `To mend it: ${fixFor(problem)}`,
  ].join("\n");
}

export function recoveryText({ subject, cause, kind }: Problem): string {
  const leftOver =
    kind === "dead" ? "\nDead messages stay dead until you run `rouse messages retry --status dead`." : "";
  return `Rouse: ${subject} has recovered.\nThe cause was: ${cause}${leftOver}`;
}
