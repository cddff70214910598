import type { Reporter } from "../events/reporter.ts";
import { clip } from "../lib/text.ts";
import type { MessageEnded, Problem } from "../types/event.ts";
import type { Status } from "../types/message.ts";
import type { Inbox } from "./inbox.ts";
import { awaitsTurn, type StoredMessage } from "./record.ts";

const TEXT_PREVIEW = 200;
const REPLY_PREVIEW = 2000;

/** Moves messages from state to state, and tells the bus how each one ends. */
export class Ledger {
  constructor(
    private readonly inbox: Inbox,
    private readonly reporter: Reporter,
  ) {}

  /** Moves a message on, and with it the digest that it leads. */
  advance(stored: StoredMessage, status: Exclude<Status, "queued" | "running">): void {
    const { members = [], agent, error } = stored.progress;
    const leader = stored.message.id;
    const turnEnds = awaitsTurn(stored);
    this.moveAlone(stored, status);
    for (const id of members) {
      const member = this.inbox.get(id);
      // A member that the owner has skipped meanwhile stays skipped.
      if (!member || !(turnEnds ? awaitsTurn(member) : member.progress.digestOf === leader)) continue;
      if (status !== "replying" && member.endedAt !== null) continue;
      Object.assign(member.progress, { digestOf: leader, agent, error });
      this.moveAlone(member, status);
    }
  }

  moveAlone(stored: StoredMessage, status: Exclude<Status, "queued" | "running">): void {
    stored.status = status;
    stored.endedAt = status === "replying" ? null : Date.now();
    this.inbox.save(stored);
    if (status !== "replying") this.reporter.emit(`message:${status}`, summaryOf(stored), stored.handling.chain);
  }

  /** Tells the bus what holds a message up, or what it died of. */
  report(problem: Problem | undefined, { handling }: StoredMessage): void {
    if (problem) this.reporter.open({ ...problem, chain: handling.chain });
  }
}

function summaryOf({ message, handling, progress }: StoredMessage): MessageEnded {
  return {
    sessionId: message.chatId,
    messageId: message.id,
    trigger: handling.trigger,
    durationMs: Date.now() - progress.tries.since,
    tokens: progress.tokens,
    error: progress.error,
    text: clip(message.text, TEXT_PREVIEW),
    reply: progress.reply && clip(progress.reply.text, REPLY_PREVIEW),
    agent: progress.agent,
    channels: progress.deliveries.filter(({ status }) => status === "sent").map(({ channel }) => channel),
  };
}
