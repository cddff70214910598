import { channelList, setUpChannel } from "../../channels/index.ts";
import { quietUntil } from "../../channels/quiet-hours.ts";
import { entriesOf } from "../../config/file.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import type { Queued } from "../../durable/queue.ts";
import { Queue } from "../../durable/queue.ts";
import type { Tries } from "../../durable/retry.ts";
import { groupBy } from "../../lib/groups.ts";
import type { App } from "../../types/app.ts";
import type { Target } from "../../types/message.ts";
import type { SessionContext } from "../context.ts";
import { subjectAt } from "../gate-client.ts";
import type { QueuedDelivery } from "../store/progress.ts";

/** A message's id, which is wrapped once a part of its reply has gone out. */
type Item = string | { begun: string };

/** A reply that waits for a channel. */
export interface QueuedPost extends Queued<Item> {
  queue: string;
  /** `channel:<id>`. */
  subject: string;
  id: string;
}

type Spot = Pick<QueuedDelivery, "queue" | "place">;

const ANSWERS = "answers:";
const REQUESTS_PER_SEND = 2;

export const subjectOf = (channel: string): string => `channel:${channel}`;

/** Each chat has its own queue, so an unreachable chat blocks no other. The default chat has no suffix. */
export function queueFor(app: App, { channel, chat }: Target): string {
  const isOwn = chat === undefined || chat === setUpChannel(app, channel).channel.defaultChat;
  return isOwn ? subjectOf(channel) : `${subjectOf(channel)}:${chat}`;
}

function postOf(queued: Queued<Item>): QueuedPost {
  const queue = queued.lane.startsWith(ANSWERS) ? queued.lane.slice(ANSWERS.length) : queued.lane;
  const id = typeof queued.item === "string" ? queued.item : queued.item.begun;
  return { ...queued, queue, subject: subjectAt(queue), id };
}

const isUnderWay = ({ item, tries }: QueuedPost): boolean => typeof item !== "string" || tries.startedAt !== undefined;

const hasFailed = ({ tries }: QueuedPost): boolean => tries.failures > 0 || tries.asleepAt !== undefined;

/**
 * Decides which reply is next for each chat, and when. What the owner asked for has its own lane, to bypass quiet hours.
 * Both lanes share one sequence, which keeps their order at other times. Quiet hours are computed from the clock and
 * the current config, and never stored.
 */
export class PostQueue {
  readonly #queue: Queue<Item>;

  constructor(private readonly context: SessionContext) {
    this.#queue = new Queue(context.store, "queue");
  }

  /** Returns the post's position in the queue. */
  push(queue: string, id: string, { isAnswer }: { isAnswer: boolean }): number {
    const [lane, other] = isAnswer ? [ANSWERS + queue, queue] : [queue, ANSWERS + queue];
    return this.#queue.push(lane, id, 0, this.#queue.lastPlace(other));
  }

  remove({ queue, place }: Spot): void {
    for (const lane of [queue, ANSWERS + queue]) this.#queue.remove(lane, place);
  }

  /** False once the post has been removed. */
  has(post: QueuedPost): boolean {
    return this.#queue.isHead(post);
  }

  /** Keeps the post for its `next` attempt, or removes it if there is none. */
  settle(post: QueuedPost, next: Tries | undefined): void {
    this.#queue.settle(post, next);
  }

  /** Once a post has begun, its remaining parts ignore quiet hours. */
  markBegun(post: QueuedPost): void {
    if (typeof post.item === "string") this.#queue.replace(post, { begun: post.id });
  }

  /** The queue length of one channel, or of the channel that is furthest behind. */
  length(subject?: string): number {
    const lengths = new Map<string, number>();
    for (const [queue, [head, other]] of groupBy(this.#heads(), ({ queue }) => queue)) {
      if (!head || head.subject !== (subject ?? head.subject)) continue;
      const last = Math.max(this.#queue.lastPlace(queue), this.#queue.lastPlace(ANSWERS + queue));
      const first = Math.min(head.place, other?.place ?? Infinity);
      lengths.set(head.subject, (lengths.get(head.subject) ?? 0) + last - first + 1);
    }
    return Math.max(0, ...lengths.values());
  }

  /** Whether a reply for this channel has failed, or sleeps at a gate. */
  isFailing(subject: string): boolean {
    return this.#heads().some((post) => post.subject === subject && hasFailed(post));
  }

  next(): QueuedPost[] {
    const next = new Map<string, QueuedPost>();
    // Lanes are sorted by name, so a queue's answer lane comes first.
    for (const post of this.#heads()) {
      const answer = next.get(post.queue);
      const isPassed = answer && (answer.place < post.place || isUnderWay(answer) || this.#holdOf(post));
      if (!isPassed) next.set(post.queue, post);
    }
    return [...next.values()];
  }

  /** When the quiet hours that delay this reply end. */
  notBefore({ queue, place }: Spot): number | undefined {
    const queued = this.#queue.at(queue, place);
    return queued && this.#holdOf(postOf(queued));
  }

  work(send: (post: QueuedPost) => Promise<void>): Work[] {
    return this.next().map((post) => {
      const lane = post.queue;
      const notBefore = this.#holdOf(post);
      if (notBefore && hasFailed(post)) return { lane, due: 0, run: async () => this.#setAside(post) };
      const work = this.#queue.workOn(post, () => send(post), REQUESTS_PER_SEND);
      return { ...work, lane, due: Math.max(work.due, notBefore ?? 0) };
    });
  }

  /** Ends retry delays, or with `gate` only waits for that gate. Returns whether a reply can be sent now. */
  wake(gate?: string): boolean {
    const isMeant = ({ queue }: QueuedPost): boolean => queue === (gate ?? queue);
    for (const post of this.#heads().filter(isMeant)) {
      if (post.tries.due > Date.now() && (!gate || post.tries.asleepAt))
        this.#queue.save(post, { ...post.tries, due: 0, asleepAt: undefined });
    }
    return this.next()
      .filter(isMeant)
      .some((post) => post.tries.due <= Date.now() && post.tries.startedAt === undefined && !this.#holdOf(post));
  }

  /** Closes the problem of a post that was failing, since nothing is retried during quiet hours. */
  #setAside(post: QueuedPost): void {
    this.context.store.transaction(() => {
      this.#queue.save(post, { ...post.tries, due: 0, failures: 0, asleepAt: undefined });
      if (!this.isFailing(post.subject)) this.context.reporter.close(post.subject, { recovered: false });
    });
  }

  #holdOf(post: QueuedPost): number | undefined {
    if (post.lane.startsWith(ANSWERS) || isUnderWay(post)) return undefined;
    const { config } = this.context.app;
    const hours = entriesOf(config, channelList).find(({ id }) => subjectOf(id) === post.subject)?.quietHours;
    return hours === undefined ? undefined : quietUntil(hours, config.timezone, Date.now());
  }

  #heads(): QueuedPost[] {
    return this.#queue.heads().map(postOf);
  }
}
