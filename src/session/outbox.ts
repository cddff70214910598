import { setUpChannel } from "../channels/index.ts";
import type { Work } from "../durable/alarm-loop.ts";
import type { Outcome } from "../durable/attempt.ts";
import { attempt } from "../durable/attempt.ts";
import type { Queued } from "../durable/queue.ts";
import { Queue } from "../durable/queue.ts";
import { firstTry } from "../durable/retry.ts";
import type { MarkedText } from "../lib/text.ts";
import type { Channel } from "../types/channel.ts";
import type { Delivery, Target } from "../types/message.ts";
import type { SessionContext } from "./context.ts";
import type { StoredMessage } from "./record.ts";
import { noteAttempt } from "./record.ts";

const REQUESTS_PER_SEND = 2;

const subjectOf = (channel: string): string => `channel:${channel}`;

/** Sends stored replies: part by part, in order for each channel, and no channel waiting for another. */
export class Outbox {
  /** Message ids, in a lane for each channel. */
  readonly #queue: Queue<string>;
  /** Each lane's reply as its parts, so that a long one is not split again for each. */
  readonly #splits = new Map<string, { id: string; parts: string[] }>();

  constructor(private readonly context: SessionContext) {
    this.#queue = new Queue(context.store, "queue");
  }

  post(stored: StoredMessage, targets: Target[]): void {
    stored.progress.deliveries = targets.map((target) => ({ ...target, status: "waiting", sentParts: 0 }));
    this.resume(stored);
  }

  /** Queues the deliveries that have not gone out. */
  resume(stored: StoredMessage): void {
    const { progress } = stored;
    const unsent = progress.deliveries.filter(({ status }) => status !== "sent");
    for (const delivery of unsent) {
      const lane = subjectOf(delivery.channel);
      Object.assign(delivery, { status: "waiting", error: undefined });
      progress.places = { ...progress.places, [lane]: this.#queue.push(lane, stored.message.id) };
    }
    this.context.states.move(stored, unsent.length > 0 ? "replying" : "done");
  }

  cancel({ progress }: StoredMessage): void {
    for (const delivery of progress.deliveries.filter(({ status }) => status === "waiting")) {
      const lane = subjectOf(delivery.channel);
      delivery.status = "skipped";
      this.#queue.remove(lane, progress.places?.[lane] ?? 0);
      if (!this.#queue.head(lane)) this.context.reporter.close(lane, { isMended: false });
    }
  }

  work(): Work[] {
    return this.#queue.work((queued) => this.#send(queued), REQUESTS_PER_SEND);
  }

  /** How many replies wait for one channel, or for the one that is furthest behind. */
  waiting(subject?: string): number {
    const heads = this.#queue.heads().filter(({ lane }) => !subject || lane === subject);
    return Math.max(0, ...heads.map((head) => this.#queue.length(head)));
  }

  wake(): void {
    for (const head of this.#queue.heads()) {
      if (head.tries.due > Date.now()) this.#queue.save(head, { ...head.tries, due: 0 });
    }
  }

  async #send(queued: Queued<string>): Promise<void> {
    const { lane, item: id } = queued;
    const { app, store } = this.context;
    const before = this.#find(queued);
    if (!before) return this.#queue.remove(lane, queued.place);
    const { status, sentParts, error, ...target } = before.delivery;
    const { channel } = setUpChannel(app, target.channel);

    const outcome = await attempt(app.config, {
      subject: lane,
      tries: queued.tries,
      timeoutMs: channel.timeoutMs,
      unsafeToRepeat: channel.unsafeToRepeat,
      begin: (tries) => this.#queue.save(queued, tries),
      run: async (signal) => {
        const parts = this.#split(lane, id, channel, before.reply);
        const text = parts[sentParts];
        if (text !== undefined)
          await channel.send({ id, sessionId: before.stored.message.chatId, text, target, signal });
        return { isLast: sentParts + 1 >= parts.length };
      },
    });

    // Another channel, or the owner, may have changed the message during the send.
    const after = this.#find(queued);
    if (after) store.transaction(() => this.#settle(queued, after.stored, after.delivery, outcome));
  }

  #settle(
    queued: Queued<string>,
    stored: StoredMessage,
    delivery: Delivery,
    outcome: Outcome<{ isLast: boolean }>,
  ): void {
    const { inbox, states, reporter } = this.context;
    const { handling, progress } = stored;
    noteAttempt(progress, outcome.attempt);
    delivery.error = outcome.attempt.error;
    progress.error = progress.deliveries.find(({ error }) => error)?.error;

    const next = outcome.ok && !outcome.result.isLast ? firstTry() : outcome.next;
    if (outcome.ok) delivery.sentParts++;
    else if (outcome.problem) reporter.open({ ...outcome.problem, chain: handling.chain });
    if (outcome.ok || !next) reporter.close(queued.lane);

    this.#queue.settle(queued, next);
    if (!next) {
      this.#splits.delete(queued.lane);
      delivery.status = outcome.ok ? "sent" : "dead";
    }
    const statuses = progress.deliveries.map(({ status }) => status);
    if (statuses.includes("waiting")) inbox.saveProgress(stored);
    else states.move(stored, statuses.includes("dead") ? "dead" : "done");
  }

  #find({ lane, item }: Queued<string>): { stored: StoredMessage; reply: MarkedText; delivery: Delivery } | undefined {
    const stored = this.context.inbox.get(item);
    const reply = stored?.progress.reply;
    const delivery = stored?.progress.deliveries.find(({ channel }) => subjectOf(channel) === lane);
    return stored && reply && delivery?.status === "waiting" ? { stored, reply, delivery } : undefined;
  }

  #split(lane: string, id: string, channel: Channel, reply: MarkedText): string[] {
    const known = this.#splits.get(lane);
    const parts = known?.id === id ? known.parts : (channel.split?.(reply) ?? [reply.text]);
    this.#splits.set(lane, { id, parts });
    return parts;
  }
}
