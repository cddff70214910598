import type { Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { dayIn } from "../../lib/time.ts";
import type { MessageEnded } from "../../types/event.ts";
import type { Status } from "../../types/message.ts";
import { isUnfinished } from "../../types/message.ts";
import type { Inbox } from "./inbox.ts";
import type { IndexFeed } from "./index-feed.ts";
import type { StoredMessage } from "./record.ts";
import { awaitsTurn, failedFor, isBoundTo } from "./record.ts";

/** What a message in each state can become. `docs/reference/messages.md` has the same table, with the reasons. */
export const CAN_BECOME: Record<Status, Status[]> = {
  queued: ["running", "skipped", "dead"],
  running: ["queued", "asking", "replying", "done", "silent", "skipped", "dead"],
  asking: ["queued", "skipped"],
  replying: ["done", "skipped", "dead"],
  done: [],
  silent: [],
  skipped: ["queued", "replying", "done"],
  dead: ["queued", "replying", "done", "skipped"],
};

const TEXT_PREVIEW = 200;
const REPLY_PREVIEW = 2000;

/** The one place where a message's state changes. It tells the bus of each change, and of what was spent. */
export class States {
  constructor(
    private readonly inbox: Inbox,
    private readonly reporter: Reporter,
    private readonly feed: IndexFeed,
    private readonly observer: { beforeMove(stored: StoredMessage, status: Status): void },
    private readonly timezone: string,
  ) {}

  /** Stores the new state with the message's progress. The members of a digest follow its first message. */
  move(stored: StoredMessage, status: Status): void {
    if (!CAN_BECOME[stored.status].includes(status)) {
      throw new RouseError("wrong_state", `a ${stored.status} message cannot become ${status}`, { status: 409 });
    }
    this.observer.beforeMove(stored, status);
    const followers = this.#followersOf(stored, status);
    const subjects = status === "dead" ? failedFor(stored) : undefined;
    this.#enter(stored, status, subjects);
    const { run, error } = stored.progress;
    for (const member of followers) {
      Object.assign(member.progress.run, { digestOf: stored.message.id, agent: run.agent });
      member.progress.error = error;
      this.#enter(member, status, subjects);
    }
  }

  #enter(stored: StoredMessage, status: Status, subjects?: string[]): void {
    const { message, handling, progress } = stored;
    const { usage } = progress;
    // The day never changes, so that a retry subtracts from the day that counted the message.
    usage.day ??= dayIn(this.timezone, Date.parse(message.timestamp) || Date.now());
    const { day, unreported: spent } = usage;
    if (stored.endedAt !== null)
      this.reporter.tell({ reopened: { trigger: handling.trigger, status: stored.status, day } });
    if (spent) this.reporter.tell({ spent });
    usage.unreported = undefined;

    if (status === "queued" && stored.endedAt !== null) this.inbox.sendToBack(stored);
    if (status === "queued" && stored.status === "asking") this.inbox.putBack(stored);
    stored.status = status;
    stored.endedAt = isUnfinished(status) ? null : Date.now();
    if (stored.endedAt !== null) {
      const data = endingOf(stored, subjects);
      this.reporter.tell({ event: { name: `message:${status}`, data, chain: handling.chain, day } });
      Object.assign(usage, { reportedTokens: usage.tokens, spent: undefined });
    }
    this.inbox.saveState(stored);
    this.feed.noteChange(stored.seq);
  }

  #followersOf(leader: StoredMessage, status: Status): StoredMessage[] {
    if (awaitsTurn({ status })) return [];
    const members = (leader.progress.turn.members ?? []).flatMap((id) => this.inbox.get(id) ?? []);
    // Members stay queued until the turn ends or asks. If it is skipped before it begins, they get a new turn.
    if (awaitsTurn(leader))
      return members.filter((member) => isBoundTo(leader, member) || (status !== "skipped" && awaitsTurn(member)));
    return members.filter(
      (member) => member.progress.run.digestOf === leader.message.id && member.status === leader.status,
    );
  }
}

function endingOf({ message, handling, progress }: StoredMessage, subjects?: string[]): MessageEnded {
  const sent = progress.delivery.deliveries.filter(({ status }) => status === "sent");
  const chats = sent.flatMap(({ channel, sentTo }) => (sentTo ? [[channel, sentTo]] : []));
  return {
    sessionId: message.chatId,
    messageId: message.id,
    trigger: handling.trigger,
    durationMs: Date.now() - progress.run.tries.since,
    tokens: progress.usage.tokens - (progress.usage.reportedTokens ?? 0),
    spent: progress.usage.spent,
    error: progress.error,
    text: clip(message.text, TEXT_PREVIEW),
    reply: progress.reply && clip(progress.reply.text, REPLY_PREVIEW),
    agent: progress.run.agent,
    subjects,
    channels: sent.map(({ channel }) => channel),
    chats: chats.length > 0 ? Object.fromEntries(chats) : undefined,
  };
}
