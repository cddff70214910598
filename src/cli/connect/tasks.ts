import { randomUUID } from "node:crypto";
import type { Order, Report, Result } from "../../agents/node/protocol.ts";
import { RouseError } from "../../lib/errors.ts";
import type { Completion, NodeTask, PermissionAnswer, PermissionRequest } from "../../types/agent.ts";
import { print } from "../output.ts";

/** Asks the owner, one request at a time. There is no answer if `signal` aborts or the task ends first. */
export type Ask = (
  request: Omit<PermissionRequest, "id">,
  signal: AbortSignal,
) => Promise<PermissionAnswer | undefined>;

/** What a running task can send to the Worker, besides its reply. */
export interface Uplink {
  ask: Ask;
  /** Reports dollars that the reply will not. This works after the task has ended too. */
  reportCost(usd: number): void;
}
export type Runner = (task: NodeTask, signal: AbortSignal, uplink: Uplink) => Promise<Completion>;

interface Run {
  key: string;
  controller: AbortController;
  /** The reply, or the open request. */
  result?: Result;
  request?: { id: string; close(answer?: PermissionAnswer): void };
  answered?: string;
}

const MAX_KEPT = 1000;

const isDone = ({ result }: Run): boolean => result !== undefined && "reply" in result;

/** Each session's latest task. It outlives the connection, so a task that is sent again does not run again. */
export class Tasks {
  readonly #runs = new Map<string, Run>();

  constructor(
    private readonly runner: Runner,
    private readonly report: (report: Report) => void,
  ) {}

  obey(order: Order): void {
    const { sessionId, key } = order.type === "run" ? order.task : order;
    const known = this.#runs.get(sessionId);
    if (order.type === "cancel") {
      if (known?.key === key) this.#cancel(sessionId, known);
    } else if (known?.key !== key) void this.#start(order.task);
    else if (known.request && known.request.id === order.task.answer?.id) known.request.close(order.task.answer);
    else if (known.result) this.report(known.result);
  }

  openRequests(): string[] {
    return [...this.#runs.values()].flatMap(({ request }) => request?.id ?? []);
  }

  stop(): void {
    for (const sessionId of this.#runs.keys()) this.#forget(sessionId);
  }

  async #start(task: NodeTask): Promise<void> {
    const { sessionId, key } = task;
    // A session moves on only once it has the last reply, or no longer wants it.
    this.#forget(sessionId);
    const [oldest] = this.#runs.size < MAX_KEPT ? [] : ([...this.#runs].find(([, run]) => isDone(run)) ?? []);
    if (oldest) this.#forget(oldest);

    const run: Run = { key, controller: new AbortController() };
    this.#runs.set(sessionId, run);
    print(`${sessionId}: running`);
    try {
      const completion = await this.runner(task, run.controller.signal, {
        ask: (request, signal) => this.#ask(sessionId, run, request, signal),
        reportCost: (lateCostUsd) => this.report({ sessionId, key, lateCostUsd }),
      });
      run.request?.close();
      run.result = { sessionId, key, answered: run.answered, ...completion };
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

  #ask(sessionId: string, run: Run, ...[request, signal]: Parameters<Ask>): ReturnType<Ask> {
    return new Promise((resolve) => {
      if (signal.aborted || run.controller.signal.aborted || isDone(run)) return resolve(undefined);
      const id = randomUUID().slice(-12);
      const close = (answer?: PermissionAnswer): void => {
        if (run.request?.id !== id) return;
        Object.assign(run, { request: undefined, result: undefined, answered: answer?.id });
        this.report({ closed: id });
        resolve(answer);
      };
      signal.addEventListener("abort", () => close());
      run.request = { id, close };
      run.result = { sessionId, key: run.key, answered: run.answered, request: { ...request, id } };
      print(`${sessionId}: waiting for approval`);
      this.report(run.result);
    });
  }

  /** A finished task keeps its reply, in case the turn comes back. The Worker has not taken that, and so not its cost. */
  #cancel(sessionId: string, { key, result }: Run): void {
    if (!result || !("reply" in result)) this.#forget(sessionId);
    else if (result.costUsd) {
      this.report({ sessionId, key, lateCostUsd: result.costUsd });
      result.costUsd = 0;
    }
  }

  #forget(sessionId: string): void {
    const run = this.#runs.get(sessionId);
    run?.controller.abort();
    run?.request?.close();
    this.#runs.delete(sessionId);
  }
}
