import type { Portable } from "./backup.ts";
import type { Posted } from "./channel.ts";
import type { Decision } from "./decision.ts";
import type { FileRef } from "./file.ts";
import type { Target } from "./message.ts";
import type { Description } from "./skill.ts";

/** The session that posts approval requests. */
export const APPROVAL_SESSION = "rouse:approvals";

export const MAX_REASON = 2000;

/** A person's answer. One given on a post is based only on what that post shows. */
export interface Verdict extends Pick<Decision, "reason" | "replyId" | "quoted"> {
  approve: boolean;
  by: string;
  isFromPost?: boolean;
}

/** A tool call that waits for the owner's approval. */
export interface ApprovalRequest {
  id: string;
  sessionId: string;
  messageId: string;
  trigger: string;
  agent: string;
  /** Set if the agent waits on this node, and takes none of its session's other messages meanwhile. */
  node?: string;
  tool: string;
  input: object;
  description?: Description;
  /** What the owner should know before they decide. */
  note?: string;
  /** The first lines of the message that started the turn. */
  origin?: string;
  /** What the model wrote alongside the call. */
  explanation?: string;
  /** The owner asked for the turn, so quiet hours do not hold the request. */
  isAskedFor?: boolean;
  /** Where the turn's reply will go. */
  targets: Target[];
  chain?: string[];
}

export interface Field {
  label: string;
  value: string;
}

/** A request as plain text for a person. The `fields` are what is approved. */
export interface ShownRequest {
  title: string;
  context: Field[];
  fields: Field[];
}

export interface ApprovalView
  extends Pick<ApprovalRequest, "id" | "sessionId" | "messageId" | "trigger" | "agent" | "tool" | "input"> {
  shown: ShownRequest;
  expiresAt: string;
  decision?: Decision;
}

/** Where the request with this id was posted. `postIds` has each of its parts, and `postId` is the last. */
export type RequestPost = Required<Posted> & { id: string; channel: string; thread?: string; postIds: string[] };

export interface DeskObject extends Portable {
  open(request: ApprovalRequest): void | Promise<void>;
  withdraw(id: string, reason?: string): void | Promise<void>;
  /** The first answer wins. Later answers get an error that states the decision. */
  decide(id: string, verdict: Verdict): ApprovalView | Promise<ApprovalView>;
  /** The open requests, oldest first, and how many are queued behind them. */
  list(): { approvals: ApprovalView[]; waiting: number };
  show(id: string): ApprovalView;
  /** Leaves out the ids that it does not know. */
  find(ids: string[]): ApprovalView[];
  /** The words of a spoken reply to a request. A Worker has too little CPU time for this. */
  transcribe(voice: FileRef): Promise<string>;
  /** Replaces a lost alarm. */
  recover(): void | Promise<void>;
}

/** Characters that are invisible, or that reorder or break a line. */
export const UNSEEN = /[\p{C}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;

const spelledOut = (line: string): string =>
  line.replace(UNSEEN, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);

/** A tool's input with its own names and types: all of it is visible, and no value can pass for another field. */
export function inputText(input: object): string {
  const lines = Object.entries(input).flatMap(([name, value]) => {
    const label = /^\w+$/.test(name) ? name : JSON.stringify(name);
    if (typeof value !== "string" || !value.includes("\n")) return `${label}: ${JSON.stringify(value)}`;
    return [`${label}:`, ...value.split("\n").map((line) => `│ ${line}`)];
  });
  return lines.map(spelledOut).join("\n") || "(no input)";
}
