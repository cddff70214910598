import type { Work } from "../../durable/alarm-loop.ts";
import { Backoff } from "../../durable/backoff.ts";
import { RouseError } from "../../lib/errors.ts";
import { concat, MAX_TEXT, type MarkedText, own } from "../../lib/text.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { SessionContext } from "../context.ts";
import { awaitsTurn, type StoredMessage, textOf } from "../store/record.ts";

const SEPARATOR = "\n\n";
const LEAST_ROOM = 2000;
const TIMEOUT = 30 * SECOND;

export function withBriefing(stored: StoredMessage): MarkedText {
  const { briefing } = stored.progress;
  return briefing ? concat([textOf(stored), own(SEPARATOR), briefing]) : textOf(stored);
}

/** Fetches what a job's `include` adds. It then stays the same, since an agent may keep an attempt's result. */
export class Briefings {
  readonly #backoff: Backoff;

  constructor(private readonly context: SessionContext) {
    this.#backoff = new Backoff(context.store, "briefingRetry");
  }

  /** What has to be done before this message's turn, if anything. */
  workFor(stored: StoredMessage): Pick<Work, "due" | "run"> | undefined {
    const { include } = stored.handling;
    if (!include || stored.progress.briefing) return undefined;
    return { due: this.#backoff.due() ?? 0, run: () => this.#gather(stored, include) };
  }

  /** The model cannot take it, so it is fetched again at half the size. False if that cannot help. */
  shorten({ progress }: StoredMessage): boolean {
    const room = Math.floor((progress.briefing?.text.length ?? 0) / 2);
    if (room < LEAST_ROOM || progress.steps) return false;
    Object.assign(progress, { briefing: undefined, briefingRoom: room });
    return true;
  }

  async #gather({ message, handling, progress }: StoredMessage, include: string[]): Promise<void> {
    const { app, inbox, reporter } = this.context;
    const room = progress.briefingRoom ?? MAX_TEXT - message.text.length - SEPARATOR.length;
    const query = { trigger: handling.trigger, sessionId: message.chatId, messageId: message.id, include, room };
    let outcome: { briefing?: MarkedText; error?: string };
    try {
      const briefing = await withTimeout(TIMEOUT, async () => {
        // The bus has to know how the run before this one ended.
        if (!(await reporter.sendAll())) throw new RouseError("bus_down", "the record of events cannot be reached");
        return app.object("bus").brief(query);
      });
      outcome = { briefing, error: undefined };
      this.#backoff.clear();
    } catch (thrown) {
      outcome = { error: `include: ${app.config.redact(RouseError.from(thrown).message)}` };
      this.#backoff.failed();
    }
    const latest = inbox.get(message.id);
    if (latest && awaitsTurn(latest)) inbox.saveProgress({ ...latest, progress: { ...latest.progress, ...outcome } });
  }
}
