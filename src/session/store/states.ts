import type { Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { SEARCHED, wordsOf } from "../../lib/search.ts";
import { clip } from "../../lib/text.ts";
import type { MessageEnded } from "../../types/event.ts";
import type { Status } from "../../types/message.ts";
import { isUnfinished } from "../../types/message.ts";
import type { Inbox } from "./inbox.ts";
import type { StoredMessage } from "./record.ts";
import { awaitsTurn, isBoundTo } from "./record.ts";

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

/** The one place where a message's state changes. It tells the bus how each message ends. */
export class States {
  constructor(
    private readonly inbox: Inbox,
    private readonly reporter: Reporter,
  ) {}

  /** Stores the new state with the message's progress. The members of a digest follow its first message. */
  move(stored: StoredMessage, status: Status): void {
    if (!CAN_BECOME[stored.status].includes(status)) {
      throw new RouseError("wrong_state", `a ${stored.status} message cannot become ${status}`, { status: 409 });
    }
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
    if (stored.endedAt !== null) this.reporter.reopen(stored.message.id);
    if (status === "queued" && stored.endedAt !== null) this.inbox.sendToBack(stored);
    if (status === "queued" && stored.status === "asking") this.inbox.putBack(stored);
    stored.status = status;
    stored.endedAt = isUnfinished(status) ? null : Date.now();
    if (isUnfinished(status)) this.reporter.noteActivity();
    else {
      const { message, handling, progress } = stored;
      const words = wordsOf({ text: message.text, reply: progress.reply?.text ?? null });
      this.reporter.emit(`message:${status}`, endingOf(stored, subjects), handling.chain, {
        arrivedAt: message.timestamp,
        words,
        text: message.text.length > TEXT_PREVIEW ? clip(message.text, SEARCHED) : undefined,
      });
      Object.assign(progress.usage, { reportedTokens: progress.usage.tokens, spent: undefined });
    }
    this.inbox.saveState(stored);
  }

  #followersOf(leader: StoredMessage, status: Status): StoredMessage[] {
    if (awaitsTurn({ status })) return [];
    const members = (leader.progress.turn.members ?? []).flatMap((id) => this.inbox.get(id) ?? []);
    // They stay queued until the turn is over or asks. If it is skipped before it has begun, they get their own.
    if (awaitsTurn(leader))
      return members.filter((member) => isBoundTo(leader, member) || (status !== "skipped" && awaitsTurn(member)));
    return members.filter(
      (member) => member.progress.run.digestOf === leader.message.id && member.status === leader.status,
    );
  }
}

function failedFor({ progress }: StoredMessage): string[] {
  const channels = progress.delivery.deliveries
    .filter(({ status }) => status === "dead")
    .map(({ channel }) => `channel:${channel}`);
  return channels.length > 0 ? channels : [`agent:${progress.run.agent}`];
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
