import type { Portable } from "./backup.ts";
import type { Decision } from "./decision.ts";
import type { Target } from "./message.ts";

/** The session that posts approval requests. */
export const APPROVAL_SESSION = "rouse:approvals";

export const MAX_REASON = 2000;

/** A person's answer. One given on a post is based only on what that post shows. */
export interface Verdict {
  approve: boolean;
  by: string;
  reason?: string;
  isFromPost?: boolean;
}

/** A tool call that waits for the owner's approval. */
export interface ApprovalRequest {
  id: string;
  sessionId: string;
  messageId: string;
  trigger: string;
  agent: string;
  tool: string;
  input: object;
  /** Where the turn's reply will go. */
  targets: Target[];
  chain?: string[];
}

export type ApprovalView = Omit<ApprovalRequest, "targets" | "chain"> & { expiresAt: string; decision?: Decision };

export interface DeskObject extends Portable {
  open(request: ApprovalRequest): void | Promise<void>;
  withdraw(id: string, reason?: string): void | Promise<void>;
  /** The first answer wins. Later answers get an error that states the decision. */
  decide(id: string, verdict: Verdict): ApprovalView | Promise<ApprovalView>;
  /** The open requests, oldest first, and how many are queued behind them. */
  list(): { approvals: ApprovalView[]; waiting: number };
  show(id: string): ApprovalView;
  /** Replaces a lost alarm. */
  recover(): void | Promise<void>;
}

/** Characters that are invisible, or that reorder or break a line. */
const UNSEEN = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

const spelledOut = (line: string): string =>
  line.replace(UNSEEN, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);

/** A tool's input for a person to judge: all of it is visible, and no value can pass for another field. */
export function inputText(input: object): string {
  const lines = Object.entries(input).flatMap(([name, value]) => {
    const label = /^\w+$/.test(name) ? name : JSON.stringify(name);
    if (typeof value !== "string" || !value.includes("\n")) return `${label}: ${JSON.stringify(value)}`;
    return [`${label}:`, ...value.split("\n").map((line) => `│ ${line}`)];
  });
  return lines.map(spelledOut).join("\n") || "(no input)";
}
