import type { Work } from "../../durable/alarm-loop.ts";
import { Outbox } from "../../durable/outbox.ts";
import type { Store } from "../../platform/store.ts";
import type { LateCost, Task, TaskOrigin } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";

type TaskId = Pick<Task, "sessionId" | "key">;

const KEPT = 100;

const isSame = (one: TaskId, other: TaskId): boolean => one.sessionId === other.sessionId && one.key === other.key;

/** The tasks that a node was last given. By these, a chat command and a late cost find their message. */
export class RecentTasks {
  readonly #costs: Outbox<TaskOrigin & LateCost>;

  constructor(
    private readonly store: Store,
    app: App,
  ) {
    this.#costs = new Outbox(app.config, store, "costs", {
      async send({ chatId, messageId, agent, id, costUsd }) {
        await app.object("gate", agent).charge({ id, tokens: 0, usd: costUsd, isPartial: false });
        await app.object("session", chatId).takeCost(messageId, agent, { id, costUsd });
      },
    });
  }

  /** Newest first. */
  all(): (TaskId & TaskOrigin)[] {
    return this.store.get("tasks") ?? [];
  }

  add({ sessionId, key }: TaskId, origin: TaskOrigin): void {
    const task = { sessionId, key, ...origin };
    this.store.set("tasks", [task, ...this.all().filter((other) => !isSame(task, other))].slice(0, KEPT));
  }

  addCost(task: TaskId, costUsd: number): void {
    const known = this.all().find((other) => isSame(task, other));
    if (known) this.#costs.push(known.chatId, { ...known, id: crypto.randomUUID().slice(-12), costUsd });
  }

  work(): Work[] {
    return this.#costs.sending();
  }
}
