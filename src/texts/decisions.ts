import type { Decision } from "../types/decision.ts";

/** How a request for approval ended. It leaves out who decided, since a user's id says nothing to a person. */
export function decisionWords({ outcome, reason, replyId }: Decision): string {
  if (outcome === "approved") return "Approved.";
  if (outcome === "expired") return "Expired: no one answered in three days, so this was not done.";
  if (outcome === "withdrawn") return `Withdrawn, since ${reason ?? "its task was stopped"}. This was not done.`;
  return replyId ? "Cancelled by your reply, so this version was not used." : "Denied, so this was not done.";
}

/** Follows "Withdrawn, since". */
export const TOOL_GONE = "the agent no longer has this tool";

/** The answers to a press on a button. */
export const PRESS = {
  approved: "Approved",
  denied: "Denied",
  stranger: (user: string): string => `Only Rouse's owners can decide this. Your id, ${user}, is not in owners.`,
  unknown: "Rouse no longer has this request, so nothing was done.",
  unseen: "This message shows only the start of the request. Read all of it in the dashboard, and approve it there.",
  closed: (decision: Decision): string => `This request was already closed. ${decisionWords(decision)}`,
  failed: "Rouse could not take your answer. Please press again in a minute.",
};

/** The answers to a reply to a request. */
export const REPLY = {
  taken: (agent: string): string =>
    `Got it. That request is cancelled, and your reply goes to ${agent}. Any new version needs your approval too.`,
  agrees: "Nothing has been done yet: words cannot approve a request. To go ahead, press Approve on it.",
  untyped:
    "Only your own words can change a request, so it is still open. Please reply again, with no file or sticker.",
  unheard: ({ code, message }: { code: string; message: string }): string =>
    `Rouse could not listen to your reply, since ${code === "timeout" ? "it took too long" : message}. The request is still open. Please type your reply.`,
  closed(decision: Decision): string {
    const next = decision.replyId
      ? "To change the new version, reply to that one."
      : "To ask for something new, send a message that is not a reply.";
    return `Your reply changed nothing, since that request was already closed. ${decisionWords(decision)} ${next}`;
  },
};

/** The page that a request's link opens. */
export const PAGE = {
  invalid: "This link is not valid",
  gone: "This request is closed, and Rouse no longer has it",
  expired: "This link has expired",
  failed: "Something went wrong. Open the link again to see where the request stands",
  tooLate: "This request was already closed, so your press changed nothing.",
  reason: "To ask for a change, write it here and press Deny",
  passedOn: "What you wrote goes to the agent. Any new version comes as a new request.",
  approvedWithReason:
    "Nothing was done: Approve would ignore what you wrote. Press Deny to send it, or clear it first.",
};
