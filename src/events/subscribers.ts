import type { Job } from "../durable/alarm-loop.ts";
import { attempt } from "../durable/attempt.ts";
import type { Entry, Queue } from "../durable/queue.ts";
import { alertText, type Notification, notifyOwner } from "../health/alert-text.ts";
import type { OpenProblem } from "../health/problems.ts";
import { SECOND } from "../lib/time.ts";
import { dispatchEvent, triggersFor } from "../triggers/event/index.ts";
import type { App } from "../types/app.ts";
import { type BusEvent, matchesPattern, type Problem, type Subscription } from "../types/event.ts";

/** What the bus still has to do. */
export type Task =
  { event: BusEvent; chain: string[] } | { problem: OpenProblem; id: string } | { notification: Notification };

export interface SubscriberLinks {
  publish(name: string, data: object, chain: string[]): Promise<unknown>;
  waiting(problem: OpenProblem): Promise<number>;
  /** A trigger or handler took an event, or met a problem with it. */
  tried(subject: string, problem?: Problem): void;
}

/** Several triggers on `*` would otherwise fire in every order there is. */
const MAX_CHAIN = 4;

/** Hands stored events to triggers and handlers. Each has a lane of its own, so a failing one stops no other. */
export class Subscribers {
  constructor(
    private readonly app: App,
    private readonly queue: Queue<Task>,
    private readonly links: SubscriberLinks,
  ) {}

  offer(event: BusEvent, chain: string[]): void {
    if (chain.length >= MAX_CHAIN) return;
    const handlers = [...this.#handlers()].filter(([, { pattern }]) => matchesPattern(pattern, event.name));
    for (const lane of [...triggersFor(this.app, event), ...handlers.map(([lane]) => lane)]) {
      if (!chain.includes(lane)) this.queue.push(lane, { event, chain: [...chain, lane] });
    }
  }

  jobs(): Job[] {
    return this.queue
      .heads()
      .map((entry) => ({ lane: entry.lane, due: entry.tries.due, requests: 1, run: () => this.#run(entry) }));
  }

  async #run(entry: Entry<Task>): Promise<void> {
    const { lane, item, place } = entry;
    const outcome = await attempt(this.app, {
      subject: lane,
      tries: entry.tries,
      timeoutMs: 30 * SECOND,
      // Only the owner's code can bring the object down; a repeated dispatch is a harmless duplicate.
      begin: (tries) => lane.startsWith("handler:") && this.queue.save(entry, tries),
      run: () => this.#perform(lane, item),
    });
    if (!outcome.ok && outcome.next) this.queue.save(entry, outcome.next);
    else this.queue.remove(lane, place);
    if (!("event" in item)) return;
    if (outcome.ok) this.links.tried(lane);
    else if (outcome.problem) this.links.tried(lane, { ...outcome.problem, chain: item.chain });
  }

  async #perform(lane: string, task: Task): Promise<void> {
    if ("notification" in task) return notifyOwner(this.app, task.notification);
    if ("problem" in task) {
      const text = alertText(task.problem, await this.links.waiting(task.problem));
      return notifyOwner(this.app, { id: task.id, text, chain: task.problem.chain });
    }
    if (!lane.startsWith("handler:")) return dispatchEvent(this.app, lane, task.event, task.chain);
    const emit = async (name: string, data: object): Promise<void> =>
      void (await this.links.publish(name, data, task.chain));
    await this.#handlers()
      .get(lane)
      ?.handler(task.event as BusEvent<never>, { emit });
  }

  /** Named by pattern, so that a deploy that adds a handler leaves the others their waiting events. */
  #handlers(): Map<string, Subscription> {
    const all = this.app.extensions.subscriptions ?? [];
    return new Map(
      all.map((subscription) => {
        const twins = all.filter(({ pattern }) => pattern === subscription.pattern);
        return [`handler:${subscription.pattern}#${twins.indexOf(subscription) + 1}`, subscription];
      }),
    );
  }
}
