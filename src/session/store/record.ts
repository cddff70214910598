import { SEARCHED } from "../../lib/search.ts";
import { clip, type MarkedText } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Envelope, MessageSummary, MessageView, Status } from "../../types/message.ts";
import { hasBegun, type Progress } from "./progress.ts";

export interface StoredMessage extends Envelope {
  /** Its place in the order of arrival. */
  seq: number;
  status: Status;
  /** The line that it waits in for its turn. */
  line: string;
  /** A digest's turn waits until then. */
  notBefore: number;
  endedAt: number | null;
  progress: Progress;
}

export const awaitsTurn = ({ status }: Pick<StoredMessage, "status">): boolean =>
  status === "queued" || status === "running";

/** Once a digest's turn has begun, its steps cover all members, so they share its outcome. */
export const isBoundTo = (leader: StoredMessage, member: StoredMessage): boolean =>
  hasBegun(leader.progress.turn) && (awaitsTurn(member) || member.progress.run.digestOf === leader.message.id);

/** Whether the owner asked for what this message posts. Quiet hours do not hold such posts. */
export const isAskedFor = ({ handling, progress }: StoredMessage): boolean =>
  handling.trigger === "owner" || Boolean(handling.isAskedFor || progress.turn.isRevised);

export const textOf = ({ message, handling }: Envelope): MarkedText => ({
  text: message.text,
  outside: handling.outside ?? [],
});

/** The agent or channels whose failure made the message dead. */
export function failedFor({ progress }: StoredMessage): string[] {
  const dead = progress.delivery.deliveries.filter(({ status }) => status === "dead");
  return dead.length > 0 ? dead.map(({ channel }) => `channel:${channel}`) : [`agent:${progress.run.agent}`];
}

/** What lists show, and the bus's index keeps. */
export const summaryOf = ({ message, handling, status, progress }: StoredMessage): MessageSummary => ({
  id: message.id,
  chatId: message.chatId,
  status,
  trigger: handling.trigger,
  timestamp: message.timestamp,
  text: clip(message.text, SEARCHED),
  reply: progress.reply ? clip(progress.reply.text, SEARCHED) : null,
  error: progress.error ?? null,
});

export function viewOf(stored: StoredMessage, raw: string): MessageView {
  const { message, handling, progress, endedAt } = stored;
  const { run, turn, delivery, usage } = progress;
  return {
    ...summaryOf(stored),
    ...message,
    raw: JSON.parse(raw),
    agent: run.agent ?? handling.agent ?? null,
    reply: progress.reply?.text ?? null,
    notice: (!progress.reply && !run.digestOf && stored.status !== "skipped" && run.notice) || null,
    tokens: usage.tokens,
    costUsd: usage.costUsd ?? null,
    model: usage.model ?? null,
    warnings: handling.warnings ?? [],
    attempts: usage.attempts,
    deliveries: delivery.deliveries,
    toolCalls: usage.toolCalls,
    digestOf: run.digestOf ?? null,
    digest: turn.members?.length ? { members: turn.members, text: turn.digestText?.text ?? "" } : null,
    endedAt: endedAt === null ? null : iso(endedAt),
  };
}
