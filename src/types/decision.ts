import { iso } from "../lib/time.ts";

export interface Decision {
  outcome: "approved" | "denied" | "expired" | "withdrawn";
  at: string;
  /** Who decided, and where. */
  by?: string;
  reason?: string;
  /** Set if the owner denied the request by replying to it: the id of that reply. */
  replyId?: string;
  /** What that reply quoted. It is outside text. */
  quoted?: string;
}

/** A denial with words may ask for a change, whether it came as a reply, on a link's page or in the dashboard. */
export const isRevision = (decision?: Decision): boolean => decision?.outcome === "denied" && Boolean(decision.reason);

export const withdrawal = (reason?: string): Decision => ({ outcome: "withdrawn", at: iso(Date.now()), reason });

/** An approval can be withdrawn too, so that a request never reads "Approved" for a call that will not run. */
export const canWithdraw = (decision?: Decision): boolean => !decision || decision.outcome === "approved";

export function decisionText({ outcome, by, reason }: Decision): string {
  if (outcome === "expired") return "Expired, with no answer in three days";
  if (outcome === "withdrawn") return `Withdrawn, since ${reason ?? "its message was skipped"}`;
  return `${outcome === "approved" ? "Approved" : "Denied"} by ${by}${reason ? `: ${reason}` : ""}`;
}
