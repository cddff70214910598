import type { Order, Result } from "../../agents/node/protocol.ts";
import { RouseError } from "../../lib/errors.ts";
import type { Completion, Task } from "../../types/agent.ts";
import { print } from "../output.ts";

export type Runner = (task: Task, signal: AbortSignal) => Promise<Completion>;

interface Run {
  key: string;
  controller: AbortController;
  result?: Result;
}

const MAX_KEPT = 1000;

/** Each session's latest task. It outlives the connection, so a task that is sent again does not run again. */
export class Tasks {
  readonly #runs = new Map<string, Run>();

  constructor(
    private readonly runner: Runner,
    private readonly report: (result: Result) => void,
  ) {}

  obey(order: Order): void {
    const { sessionId, key } = order.type === "run" ? order.task : order;
    const known = this.#runs.get(sessionId);
    if (order.type === "cancel") {
      if (known?.key === key && !known.result) this.#forget(sessionId);
    } else if (known?.key !== key) void this.#start(order.task);
    else if (known.result) this.report(known.result);
  }

  stop(): void {
    for (const sessionId of this.#runs.keys()) this.#forget(sessionId);
  }

  async #start(task: Task): Promise<void> {
    const { sessionId, key } = task;
    // A session moves on only once it has the last reply, or no longer wants it.
    this.#forget(sessionId);
    const [oldest] = this.#runs.size < MAX_KEPT ? [] : ([...this.#runs].find(([, { result }]) => result) ?? []);
    if (oldest) this.#forget(oldest);

    const run: Run = { key, controller: new AbortController() };
    this.#runs.set(sessionId, run);
    print(`${sessionId}: running`);
    try {
      run.result = { sessionId, key, ...(await this.runner(task, run.controller.signal)) };
      print(`${sessionId}: done`);
      this.report(run.result);
    } catch (thrown) {
      if (run.controller.signal.aborted) return print(`${sessionId}: stopped`);
      const { code, message, details } = RouseError.from(thrown);
      this.#forget(sessionId);
      print(`${sessionId}: ${message}`);
      this.report({ sessionId, key, error: { code, message, details } });
    }
  }

  #forget(sessionId: string): void {
    this.#runs.get(sessionId)?.controller.abort();
    this.#runs.delete(sessionId);
  }
}
