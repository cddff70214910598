import { createChannel } from "../channels/index.ts";
import type { Job } from "../durable/alarm-loop.ts";
import { attempt, type Outcome } from "../durable/attempt.ts";
import { type Entry, Queue } from "../durable/queue.ts";
import { firstTry } from "../durable/retry.ts";
import type { MarkedText } from "../lib/text.ts";
import { SECOND } from "../lib/time.ts";
import type { Channel } from "../types/channel.ts";
import type { Delivery, Target } from "../types/message.ts";
import type { SessionParts } from "./context.ts";
import { noteAttempt, type StoredMessage } from "./record.ts";

const subjectOf = (channel: string): string => `channel:${channel}`;

/** Sends stored replies: part by part, in order for each channel, and no channel waiting for another. */
export class Outbox {
  /** Message ids, in a lane for each channel. */
  readonly #queue: Queue<string>;
  /** Lanes whose first entry was written as under way, since it starts at once. That saves a billed write. */
  readonly #aboutToStart = new Set<string>();
  readonly #splits = new Map<string, { id: string; parts: string[] }>();

  constructor(private readonly parts: SessionParts) {
    this.#queue = new Queue(parts.store);
  }

  post(stored: StoredMessage, targets: Target[]): void {
    stored.progress.deliveries = targets.map((target) => ({ ...target, status: "waiting", sentParts: 0 }));
    this.resume(stored);
  }

  /** Queues the deliveries that have not gone out. */
  resume(stored: StoredMessage): void {
    const unsent = stored.progress.deliveries.filter(({ status }) => status !== "sent");
    for (const delivery of unsent) {
      const lane = subjectOf(delivery.channel);
      const startsAtOnce = !this.#queue.head(lane) && !this.#channel(delivery.channel).unsafeToRepeat;
      if (startsAtOnce) this.#aboutToStart.add(lane);
      const place = this.#queue.push(lane, stored.message.id, {
        ...firstTry(),
        startedAt: startsAtOnce ? Date.now() : undefined,
      });
      Object.assign(delivery, { status: "waiting", error: undefined });
      stored.progress.places = { ...stored.progress.places, [lane]: place };
    }
    // A digest or a retry can put a reply behind later ones, where the lanes' heads do not show it.
    if (unsent.length > 0 && (stored.handling.digest || stored.endedAt !== null)) {
      this.parts.store.set(
        "earliestReply",
        Math.min(stored.seq, this.parts.store.get<number>("earliestReply") ?? Infinity),
      );
    }
    this.parts.ledger.advance(stored, unsent.length > 0 ? "replying" : "done");
  }

  cancel({ progress }: StoredMessage): void {
    for (const delivery of progress.deliveries.filter(({ status }) => status === "waiting")) {
      const lane = subjectOf(delivery.channel);
      delivery.status = "skipped";
      this.#queue.remove(lane, progress.places?.[lane] ?? 0);
      if (!this.#queue.head(lane)) this.parts.reporter.close(lane, { isMended: false });
    }
  }

  jobs(): Job[] {
    return this.#queue.heads().map((entry) => ({
      lane: entry.lane,
      due: entry.tries.due,
      requests: 2,
      run: () => this.#send(entry),
    }));
  }

  /** How many replies wait for one channel, or for the one that is furthest behind. */
  waiting(subject?: string): number {
    const heads = this.#queue.heads().filter(({ lane }) => !subject || lane === subject);
    return Math.max(0, ...heads.map((head) => this.#queue.length(head)));
  }

  /** No message before this one has a reply waiting. */
  firstSeq(): number | undefined {
    const seqs = this.#queue.heads().map(({ item }) => this.parts.inbox.get(item)?.seq ?? 0);
    return seqs.length === 0 ? undefined : Math.min(...seqs, this.parts.store.get<number>("earliestReply") ?? Infinity);
  }

  wake(): void {
    for (const head of this.#queue.heads()) {
      if (head.tries.due > Date.now()) this.#queue.save(head, { ...head.tries, due: 0 });
    }
  }

  async #send(entry: Entry<string>): Promise<void> {
    const { lane, item: id } = entry;
    const { app, store } = this.parts;
    const before = this.#find(entry);
    if (!before) return this.#queue.remove(lane, entry.place);
    const { status, sentParts, error, ...target } = before.delivery;
    const channel = this.#channel(target.channel);
    const isMarked = this.#aboutToStart.delete(lane) && entry.tries.startedAt !== undefined;

    const outcome = await attempt(app, {
      subject: lane,
      tries: isMarked ? { ...entry.tries, startedAt: undefined } : entry.tries,
      timeoutMs: channel.timeoutMs ?? 30 * SECOND,
      unsafeToRepeat: channel.unsafeToRepeat,
      begin: (tries) => isMarked || this.#queue.save(entry, tries),
      run: async (signal) => {
        const parts = this.#split(lane, id, channel, before.reply);
        const text = parts[sentParts];
        if (text !== undefined)
          await channel.send({ id, sessionId: before.stored.message.chatId, text, target, signal });
        return { isLast: sentParts + 1 >= parts.length };
      },
    });

    // Another channel, or the owner, may have changed the message during the send.
    const after = this.#find(entry);
    if (after) store.transaction(() => this.#settle(entry, after.stored, after.delivery, outcome));
  }

  #settle(
    entry: Entry<string>,
    stored: StoredMessage,
    delivery: Delivery,
    outcome: Outcome<{ isLast: boolean }>,
  ): void {
    const { inbox, ledger, reporter } = this.parts;
    const { progress } = stored;
    noteAttempt(progress, outcome.attempt);
    delivery.error = outcome.attempt.error;
    progress.error = progress.deliveries.find(({ error }) => error)?.error;

    const next = outcome.ok ? (outcome.result.isLast ? undefined : firstTry()) : outcome.next;
    if (outcome.ok) delivery.sentParts++;
    else ledger.report(outcome.problem, stored);
    if (outcome.ok || !next) reporter.close(entry.lane);

    if (next) this.#queue.save(entry, next);
    else {
      this.#queue.remove(entry.lane, entry.place);
      this.#splits.delete(entry.lane);
      if (this.waiting() === 0) this.parts.store.set("earliestReply", undefined);
      delivery.status = outcome.ok ? "sent" : "dead";
    }
    const statuses = progress.deliveries.map(({ status }) => status);
    if (statuses.includes("waiting")) inbox.save(stored);
    else ledger.advance(stored, statuses.includes("dead") ? "dead" : "done");
  }

  #find({ lane, item }: Entry<string>): { stored: StoredMessage; reply: MarkedText; delivery: Delivery } | undefined {
    const stored = this.parts.inbox.get(item);
    const reply = stored?.progress.reply;
    const delivery = stored?.progress.deliveries.find(({ channel }) => subjectOf(channel) === lane);
    return stored && reply && delivery?.status === "waiting" ? { stored, reply, delivery } : undefined;
  }

  /** A channel that is switched off fails each send with the reason, and so makes its replies wait. */
  #channel(id: string): Channel {
    try {
      return createChannel(this.parts.app, id);
    } catch (error) {
      return { send: () => Promise.reject(error) };
    }
  }

  #split(lane: string, id: string, channel: Channel, reply: MarkedText): string[] {
    const known = this.#splits.get(lane);
    const parts = known?.id === id ? known.parts : (channel.split?.(reply) ?? [reply.text]);
    this.#splits.set(lane, { id, parts });
    return parts;
  }
}
