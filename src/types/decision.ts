export interface Decision {
  outcome: "approved" | "denied" | "expired" | "withdrawn";
  at: string;
  /** Who decided, and where. */
  by?: string;
  reason?: string;
}

export function decisionText({ outcome, by, reason }: Decision): string {
  if (outcome === "expired") return "Expired, with no answer in three days";
  if (outcome === "withdrawn") return `Withdrawn, since ${reason ?? "its message was skipped"}`;
  return `${outcome === "approved" ? "Approved" : "Denied"} by ${by}${reason ? `: ${reason}` : ""}`;
}
