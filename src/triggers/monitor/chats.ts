import type { ListeningEntry } from "../../channels/listening.ts";
import { listens } from "../../channels/listening.ts";
import type { Config } from "../../config/load.ts";
import type { Reporter } from "../../events/reporter.ts";
import type { Store } from "../../platform/store.ts";
import type { ChatReport, ChatStatus } from "../../types/listening.ts";
import { isAbout } from "../../types/subject.ts";
import { afterReport, type ChatHealth, problemOf, underConfig } from "./chat-health.ts";

const KEY = "chats";

/** Keeps each listening channel's health, and opens and closes the problems that follow from it. */
export class ChatMonitor {
  readonly #channels: ListeningEntry[];

  constructor(
    private readonly config: Config,
    private readonly store: Store,
    private readonly reporter: Reporter,
  ) {
    this.#channels = config.channels.filter(listens);
    const isGone = (subject: string): boolean =>
      isAbout(subject, "channel") && !this.#channels.some(({ id }) => subject === `channel:${id}`);
    store.transaction(() => {
      reporter.closeAll(isGone, { recovered: false });
      this.#save(this.#read(), { recovered: false });
    });
  }

  note(id: string, report: ChatReport): void {
    const all = this.#read().map(([entry, health]): [ListeningEntry, ChatHealth] => [
      entry,
      entry.id === id ? underConfig(entry, afterReport(entry, health, report)) : health,
    ]);
    this.store.transaction(() => this.#save(all, { recovered: true }));
  }

  /** By the channel's id. */
  statuses(): Record<string, ChatStatus> {
    return Object.fromEntries(
      this.#read().map(([entry, health]) => {
        const problem = problemOf(this.config, entry, health);
        const isProven = !problem && Boolean(health.secret ?? health.connection);
        return [entry.id, { problem, isProven, strangers: health.strangers?.seen }];
      }),
    );
  }

  #read(): [ListeningEntry, ChatHealth][] {
    const stored = this.store.get<Record<string, ChatHealth>>(KEY) ?? {};
    return this.#channels.map((entry) => [entry, underConfig(entry, stored[entry.id])]);
  }

  #save(all: [ListeningEntry, ChatHealth][], ending: { recovered: boolean }): void {
    const known = all.filter(([, health]) => Object.values(health).some(Boolean));
    const byId = Object.fromEntries(known.map(([{ id }, health]) => [id, health]));
    this.store.set(KEY, known.length > 0 ? byId : undefined);
    for (const [entry, health] of all) {
      const problem = problemOf(this.config, entry, health);
      if (problem) this.reporter.open(problem);
      else this.reporter.close(`channel:${entry.id}`, ending);
    }
  }
}
