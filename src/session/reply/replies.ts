import { setUpChannel } from "../../channels/index.ts";
import { forRequest } from "../../channels/requests.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import type { Outcome, Setback } from "../../durable/attempt.ts";
import { attempt, DEFAULT_TIMEOUT } from "../../durable/attempt.ts";
import type { Tries } from "../../durable/retry.ts";
import { firstTry } from "../../durable/retry.ts";
import type { MarkedText } from "../../lib/text.ts";
import { checksum } from "../../lib/text.ts";
import type { Channel, Posted } from "../../types/channel.ts";
import { HOP } from "../../types/channel.ts";
import type { Delivery, Target } from "../../types/message.ts";
import type { SessionContext } from "../context.ts";
import { hasRetryAfter, isOutage, withShortWait } from "../gate-client.ts";
import { noteAttempt } from "../store/progress.ts";
import { isAskedFor, type StoredMessage } from "../store/record.ts";
import { deliveriesFor, settingsOf } from "./deliveries.ts";
import type { QueuedPost } from "./post-queue.ts";
import { PostQueue, queueFor, subjectOf } from "./post-queue.ts";
import { inThread, notePost } from "./threads.ts";

/** One part has gone out. */
interface Sent {
  parts: number;
  isLast: boolean;
  /** The checksum of how the reply was split. */
  split: string;
  target: Target;
  posted?: Posted;
}

/** Sends stored replies part by part. Each chat keeps its order, and no chat waits for another. */
export class Replies {
  readonly #queue: PostQueue;
  /** Caches the parts of each queue's current reply, so that a long reply is split only once. */
  readonly #splits = new Map<string, { id: string; parts: string[] }>();

  constructor(private readonly context: SessionContext) {
    this.#queue = new PostQueue(context);
  }

  /** Queues a stored reply for each target that does not have it yet. */
  post(stored: StoredMessage, targets: Target[]): void {
    stored.progress.delivery.deliveries = deliveriesFor(this.context.app.config, stored.progress, targets, ["sent"]);
    const unsent = stored.progress.delivery.deliveries.filter(({ status }) => status !== "sent");
    for (const delivery of unsent)
      this.#enqueue(stored, Object.assign(delivery, { status: "waiting", error: undefined }));
    this.context.states.move(stored, unsent.length > 0 ? "replying" : "done");
  }

  /** Moves a pending reply to new targets. */
  redirect(stored: StoredMessage, targets: Target[]): void {
    const { progress } = stored;
    const [before, after] = [
      progress.delivery.deliveries,
      deliveriesFor(this.context.app.config, progress, targets, ["sent", "dead"]),
    ];
    const dropped = before.filter((delivery) => !after.includes(delivery));
    const added = after.filter((delivery) => !before.includes(delivery));
    if (added.length === 0 && !dropped.some(({ status }) => status === "waiting")) return;
    for (const delivery of dropped) this.#dequeue(stored, delivery);
    for (const delivery of added) this.#enqueue(stored, delivery);
    // A dropped delivery with no replacement stays on record as skipped.
    progress.delivery.deliveries = added.length > 0 ? after : before;
    if (after.length > 0) this.#conclude(stored);
    else {
      progress.error = "it has no channel any more";
      this.context.states.move(stored, "skipped");
    }
  }

  /** Queues the waiting deliveries of an imported message. */
  requeue(stored: StoredMessage): void {
    for (const delivery of stored.progress.delivery.deliveries)
      if (delivery.status === "waiting") this.#enqueue(stored, delivery);
    this.context.inbox.saveProgress(stored);
  }

  cancel(stored: StoredMessage): void {
    for (const delivery of stored.progress.delivery.deliveries) this.#dequeue(stored, delivery);
  }

  work(): Work[] {
    return this.#queue.work((queued) => this.#send(queued));
  }

  /** How many replies wait for one channel, or for the one that is furthest behind. */
  waiting(subject?: string): number {
    return this.#queue.length(subject);
  }

  /** The retry state of each queue's next reply. */
  heads(): Tries[] {
    return this.#queue.next().map(({ tries }) => tries);
  }

  /** Returns whether a reply can be sent now. */
  wake(gate?: string): boolean {
    return this.#queue.wake(gate);
  }

  #enqueue(stored: StoredMessage, delivery: Delivery): void {
    const { message, progress } = stored;
    const { app } = this.context;
    const { channel } = delivery;
    const queue = queueFor(app, delivery);
    const place = this.#queue.push(queue, message.id, { isAnswer: isAskedFor(stored) });
    const { queued } = progress.delivery;
    const spot = { ...queued?.[channel], queue, place, settings: settingsOf(app.config, channel) };
    progress.delivery.queued = { ...queued, [channel]: spot };
  }

  #dequeue({ progress }: StoredMessage, delivery: Delivery): void {
    if (delivery.status !== "waiting") return;
    const subject = subjectOf(delivery.channel);
    const spot = progress.delivery.queued?.[delivery.channel];
    delivery.status = "skipped";
    if (spot) this.#queue.remove(spot);
    if (this.#queue.length(subject) === 0) this.context.reporter.close(subject, { recovered: false });
  }

  async #send(queued: QueuedPost): Promise<void> {
    const { queue, subject, id } = queued;
    const seat = { gate: queue, line: "" };
    const { app, inbox, store, gates } = this.context;
    const stored = inbox.get(id);
    const reply = stored?.progress.reply;
    const delivery = stored?.progress.delivery.deliveries.find(({ channel }) => subjectOf(channel) === subject);
    if (!stored || !reply || delivery?.status !== "waiting") return this.#queue.remove(queued);
    const { status, sentParts, sentTo, postId, bot, error, ...given } = delivery;
    const target = inThread(this.context, given);
    const { channel } = setUpChannel(app, target.channel);
    const hops = stored.handling.chain?.filter((link) => link === HOP).length ?? 0;

    // Only a channel that has failed uses its gate. If the gate is unreachable, send anyway.
    const isGated = store.get(`gated:${queue}`) !== undefined;
    if (isGated && queued.tries.startedAt === undefined) {
      const timeoutMs = channel.timeoutMs ?? DEFAULT_TIMEOUT;
      const answer = await gates.acquire(seat, queued.tries, { key: id, timeoutMs });
      if (!this.#queue.has(queued)) return void (answer.mayGo && (await gates.release(seat)));
      if (!answer.mayGo && !answer.isUnreachable)
        return store.transaction(() => this.#sleep(queued, gates.sleep(queued.tries, [answer])));
    }

    const outcome = await attempt(app.config, {
      subject,
      tries: { ...queued.tries, asleepAt: undefined },
      timeoutMs: channel.timeoutMs,
      unsafeToRepeat: channel.unsafeToRepeat,
      begin: (tries) => this.#queue.settle(queued, tries),
      run: async (signal): Promise<Sent> => {
        const { asksFor } = stored.handling;
        const way = asksFor ? await forRequest(app, target.channel, channel, asksFor) : channel;
        const parts = this.#split(queue, id, way, reply);
        const split = checksum(parts.map(({ length }) => length).join());
        // Start over if a deploy changed the size of parts, since resuming could leave text out.
        const done = (stored.progress.delivery.queued?.[target.channel]?.split ?? split) === split ? sentParts : 0;
        const text = parts[done];
        const part = parts.length > 1 ? { number: done + 1, of: parts.length } : undefined;
        const post = { id, part, sessionId: stored.message.chatId, target, hops, signal };
        const posted = text === undefined ? undefined : await way.send({ ...post, text });
        return { parts: done + 1, isLast: done + 1 >= parts.length, split, target, posted: posted ?? undefined };
      },
    });

    // Another channel, or the owner, may have changed the message during the send.
    const latest = inbox.get(id);
    if (latest) store.transaction(() => this.#record(queued, latest, delivery, withShortWait(outcome)));
    const answer = (isGated || isOutage(outcome)) && (await gates.release(seat, outcome));
    if (!answer) return;
    store.set(`gated:${queue}`, answer.isOpen ? undefined : true);
    if (outcome.next && !answer.isOpen && hasRetryAfter(outcome))
      this.#queue.settle(queued, { ...outcome.next, due: 0 });
  }

  #sleep(queued: QueuedPost, { next, problem }: Setback): void {
    const stored = this.context.inbox.get(queued.id);
    const delivery = stored?.progress.delivery.deliveries.find(({ channel }) => subjectOf(channel) === queued.subject);
    if (!stored || !delivery) return;
    const error = problem?.cause ?? delivery.error;
    const isNews = !next || error !== delivery.error;
    this.#settle(queued, stored, delivery, { next, problem, error });
    if (isNews) this.#conclude(stored);
  }

  /** Records a send, even if the message was skipped, retried or redirected meanwhile. */
  #record(queued: QueuedPost, stored: StoredMessage, before: Delivery, outcome: Outcome<Sent>): void {
    const { progress } = stored;
    const known = progress.delivery.deliveries.find(({ channel }) => channel === before.channel);
    const delivery = known ?? { ...before, status: "skipped" };
    noteAttempt(progress.usage, outcome.attempt);
    if (this.#queue.has(queued)) {
      const next = outcome.ok && !outcome.result.isLast ? { ...firstTry(), since: queued.tries.since } : outcome.next;
      this.#settle(queued, stored, delivery, { problem: undefined, ...outcome, next, error: outcome.attempt.error });
    }
    if (outcome.ok) {
      const { parts, isLast, split, target, posted } = outcome.result;
      const { bot } = setUpChannel(this.context.app, delivery.channel).channel;
      if (posted) notePost(this.context, stored, target, posted);
      if (isLast) this.#dequeue(stored, delivery);
      else {
        this.#queue.markBegun(queued);
        const spot = progress.delivery.queued?.[delivery.channel];
        if (spot) spot.split = split;
        if (spot && stored.handling.asksFor && posted?.postId)
          spot.earlierPosts = [...(spot.earlierPosts ?? []), posted.postId];
      }
      if (!known) progress.delivery.deliveries.push(delivery);
      Object.assign(
        delivery,
        { sentParts: parts, sentTo: posted?.chat, postId: posted?.postId, bot },
        isLast && { status: "sent" },
      );
    }
    if (stored.status === "replying") this.#conclude(stored);
    else {
      this.context.inbox.saveProgress(stored);
      this.context.feed.noteChange(stored.seq);
    }
  }

  #settle(
    queued: QueuedPost,
    { handling, seq }: StoredMessage,
    delivery: Delivery,
    { ok, next, problem, error }: Setback & { ok?: boolean; error?: string },
  ): void {
    const { reporter, feed } = this.context;
    if (problem) reporter.open({ ...problem, trigger: handling.trigger, chain: handling.chain });
    feed.noteChange(seq);
    this.#queue.settle(queued, next);
    if ((ok || !next) && !this.#queue.isFailing(queued.subject)) reporter.close(queued.subject);
    delivery.error = error;
    if (next) return;
    this.#splits.delete(queued.queue);
    delivery.status = ok ? "sent" : "dead";
  }

  /** Stores a replying message's progress, and ends it if no delivery waits. */
  #conclude(stored: StoredMessage): void {
    const { deliveries } = stored.progress.delivery;
    const statuses = deliveries.map(({ status }) => status);
    stored.progress.error = deliveries.find(({ error }) => error)?.error;
    if (statuses.includes("waiting")) this.context.inbox.saveProgress(stored);
    else this.context.states.move(stored, statuses.includes("dead") ? "dead" : "done");
  }

  #split(queue: string, id: string, channel: Channel, reply: MarkedText): string[] {
    const known = this.#splits.get(queue);
    const parts = known?.id === id ? known.parts : (channel.split?.(reply) ?? [reply.text]);
    this.#splits.set(queue, { id, parts });
    return parts;
  }
}
