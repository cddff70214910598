import { channelList } from "../../channels/index.ts";
import { quietUntil } from "../../channels/quiet-hours.ts";
import { entriesOf } from "../../config/file.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import type { Queued } from "../../durable/queue.ts";
import { Queue } from "../../durable/queue.ts";
import type { Tries } from "../../durable/retry.ts";
import type { SessionContext } from "../context.ts";

/** A message's id, which is wrapped once a part of its reply has gone out. */
type Item = string | { begun: string };

/** A reply that waits for a channel. */
export interface QueuedPost extends Queued<Item> {
  subject: string;
  id: string;
}

const ANSWERS = "answers:";
const REQUESTS_PER_SEND = 2;

export const subjectOf = (channel: string): string => `channel:${channel}`;

const postOf = (queued: Queued<Item>): QueuedPost => ({
  ...queued,
  subject: queued.lane.startsWith(ANSWERS) ? queued.lane.slice(ANSWERS.length) : queued.lane,
  id: typeof queued.item === "string" ? queued.item : queued.item.begun,
});

const isUnderWay = ({ item, tries }: QueuedPost): boolean => typeof item !== "string" || tries.startedAt !== undefined;

/**
 * Which reply is next for each channel, and when. Answers to the owner have a lane of their own, so that they can pass
 * what quiet hours hold. A channel's two lanes share one count of places, which keeps their order at other times.
 * No hold is stored: it follows from the clock and today's config.
 */
export class PostQueue {
  readonly #queue: Queue<Item>;

  constructor(private readonly context: SessionContext) {
    this.#queue = new Queue(context.store, "queue");
  }

  /** Returns its place. */
  push(subject: string, id: string, { isAnswer }: { isAnswer: boolean }): number {
    const [lane, other] = isAnswer ? [ANSWERS + subject, subject] : [subject, ANSWERS + subject];
    return this.#queue.push(lane, id, 0, this.#queue.lastPlace(other));
  }

  remove(subject: string, place: number): void {
    for (const lane of [subject, ANSWERS + subject]) this.#queue.remove(lane, place);
  }

  /** False once it has been removed. */
  has(post: QueuedPost): boolean {
    return this.#queue.isHead(post);
  }

  /** Keeps it for the `next` try, or removes it if there is none. */
  settle(post: QueuedPost, next: Tries | undefined): void {
    this.#queue.settle(post, next);
  }

  /** Its other parts now follow, whatever the time. */
  markBegun(post: QueuedPost): void {
    if (typeof post.item === "string") this.#queue.replace(post, { begun: post.id });
  }

  /** For one channel, or for the one that is furthest behind. */
  length(subject?: string): number {
    const heads = this.#heads(subject);
    const lastFor = (head: QueuedPost): number =>
      Math.max(
        ...heads.filter(({ subject }) => subject === head.subject).map(({ lane }) => this.#queue.lastPlace(lane)),
      );
    return Math.max(0, ...heads.map((head) => lastFor(head) - head.place + 1));
  }

  /** The next of each channel, or of one. */
  next(subject?: string): QueuedPost[] {
    const next = new Map<string, QueuedPost>();
    // Lanes come by name, so a channel's answer is seen before its other post.
    for (const post of this.#heads(subject)) {
      const answer = next.get(post.subject);
      const isPassed = answer && (answer.place < post.place || isUnderWay(answer) || this.#holdOf(post));
      if (!isPassed) next.set(post.subject, post);
    }
    return [...next.values()];
  }

  /** When the quiet hours end that hold the reply at this place. */
  heldUntil(subject: string, place: number): number | undefined {
    const queued = this.#queue.at(subject, place);
    return queued && this.#holdOf(postOf(queued));
  }

  work(send: (post: QueuedPost) => Promise<void>): Work[] {
    return this.next().map((post) => {
      const lane = post.subject;
      const heldUntil = this.#holdOf(post);
      if (heldUntil && (post.tries.asleepAt || this.context.reporter.subjects().includes(lane)))
        return { lane, due: 0, run: async () => this.#setAside(post) };
      const work = this.#queue.workOn(post, () => send(post), REQUESTS_PER_SEND);
      return { ...work, lane, due: Math.max(work.due, heldUntil ?? 0) };
    });
  }

  /** Ends each wait before a retry. From a gate, only a wait for that gate; false if no reply has use for it. */
  wake(subject?: string): boolean {
    const woken = this.#heads(subject).filter(({ tries }) => tries.due > Date.now() && (!subject || tries.asleepAt));
    for (const post of woken) this.#endWait(post);
    return this.next(subject).some(
      (post) => post.tries.due <= Date.now() && post.tries.startedAt === undefined && !this.#holdOf(post),
    );
  }

  /** Quiet hours have caught up with a post that was failing. No try will show before their end that the fault lasts. */
  #setAside(post: QueuedPost): void {
    this.context.store.transaction(() => {
      this.#endWait(post);
      this.context.reporter.close(post.subject, { isMended: false });
    });
  }

  #endWait(post: QueuedPost): void {
    this.#queue.save(post, { ...post.tries, due: 0, asleepAt: undefined });
  }

  #holdOf(post: QueuedPost): number | undefined {
    if (post.lane.startsWith(ANSWERS) || isUnderWay(post)) return undefined;
    const { config } = this.context.app;
    const hours = entriesOf(config, channelList).find(({ id }) => subjectOf(id) === post.subject)?.quietHours;
    return hours === undefined ? undefined : quietUntil(hours, config.timezone, Date.now());
  }

  #heads(subject?: string): QueuedPost[] {
    const heads = this.#queue.heads().map(postOf);
    return heads.filter((head) => head.subject === (subject ?? head.subject));
  }
}
