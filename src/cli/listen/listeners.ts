import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { connectedFor, connectionOf, type ListeningEntry, listens } from "../../channels/listening.ts";
import type { Config } from "../../config/load.ts";
import { Cursors } from "./cursors.ts";
import { forwarder, type Worker } from "./forward.ts";
import { followSlack } from "./slack-catch-up.ts";
import { pollTelegram } from "./telegram.ts";

interface Listener {
  entry: ListeningEntry;
  controller: AbortController;
  ended: Promise<void>;
}

/** The pollers and sockets of `rouse serve`. They run outside the runtime, so one that outlives this process hears nothing. */
export class Listeners {
  readonly #worker: Worker;
  readonly #cursors: Cursors;
  readonly #running = new Set<Listener>();
  #isStopped = false;

  constructor(worker: Worker, stateDir: string) {
    this.#worker = worker;
    this.#cursors = new Cursors(join(stateDir, "slack-cursors.json"));
  }

  /** A listener whose entry has changed ends before any starts, so that a bot never has two. */
  async follow(config: Config): Promise<void> {
    const entries = config.channels.filter(listens).filter(connectionOf);
    const wanted = entries.filter((entry) => connectedFor(config, entry) === entry);
    await this.#end(({ entry }) => !wanted.some((each) => isDeepStrictEqual(each, entry)));
    if (this.#isStopped) return;
    this.#cursors.keepOnly(entries.map(({ id }) => id));
    const running = [...this.#running].map(({ entry }) => entry.id);
    for (const entry of wanted) if (!running.includes(entry.id)) this.#start(entry);
  }

  stop(): Promise<void> {
    this.#isStopped = true;
    return this.#end(() => true);
  }

  #start(entry: ListeningEntry): void {
    const controller = new AbortController();
    const receiver = forwarder(this.#worker, entry.id, controller.signal);
    const ended = entry.type === "slack" ? followSlack(entry, receiver, this.#cursors) : pollTelegram(entry, receiver);
    this.#running.add({ entry, controller, ended });
  }

  async #end(matches: (listener: Listener) => boolean): Promise<void> {
    const ending = [...this.#running].filter(matches);
    for (const { controller } of ending) controller.abort();
    await Promise.all(ending.map(({ ended }) => ended));
    for (const listener of ending) this.#running.delete(listener);
  }
}
