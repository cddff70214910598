import type { Work } from "../durable/alarm-loop.ts";
import type { Screen } from "../types/orders.ts";
import type { Actions } from "./actions.ts";
import type { SessionContext } from "./context.ts";
import { TURN_LANE } from "./turn/turns.ts";

const BATCH = 100;
/** While a turn runs, new messages are batched for this long. */
const DELAY = 200;
/** A restart tests the waiting messages again, which does no harm. Only past this many is the position stored. */
const MAX_REPEATED = 20;

export type OpenScreen = () => Promise<Screen | undefined>;

/** Tests new messages against the mutes and follow-ups. No turn starts before that, but a pause does not stop it. */
export class Screening {
  /** The `seq` of the last message that is tested, and of the last that is to be. Unset until that is needed. */
  #range: { done: number; last: number } | undefined;
  #notedAt = 0;

  constructor(
    private readonly context: SessionContext,
    private readonly actions: Actions,
    private readonly open: OpenScreen,
  ) {}

  /** Picks up what a restart left. */
  resume(): { done: number; last: number } {
    const { inbox, store } = this.context;
    if (this.#range) return this.#range;
    const first = inbox.firstWaitingSeq();
    const last = inbox.lastSeq();
    this.#range = { done: first === undefined ? last : Math.max(first - 1, store.get<number>("screened") ?? 0), last };
    return this.#range;
  }

  /** Takes a new message. Returns true if the loop has new work. */
  note(seq: number): boolean {
    const range = this.#range ?? this.resume();
    const isNewWork = range.done >= range.last || this.#notedAt === 0;
    // Numbers start again once all messages have expired.
    if (seq <= range.done) this.context.store.set("screened", undefined);
    Object.assign(range, { done: Math.min(range.done, seq - 1), last: seq });
    if (isNewWork) this.#notedAt = Date.now();
    return isNewWork;
  }

  work(): Work | undefined {
    const range = this.#range;
    if (!range || range.done >= range.last) return undefined;
    const due = this.context.loop.isRunning(TURN_LANE) ? this.#notedAt + DELAY : 0;
    return { lane: "screen", due, requests: 0, run: () => this.#screenBatch(range) };
  }

  async #screenBatch(range: { done: number; last: number }): Promise<void> {
    const { inbox, store } = this.context;
    const { done, last } = range;
    const query = `SELECT seq, id FROM messages WHERE seq > ? AND seq <= ? AND envelope -> '$.handling.heard' IS NOT NULL
      ORDER BY seq LIMIT ?`;
    const batch = store.all<{ seq: number; id: string }>(query, done, last, BATCH);
    const screen = batch.length > 0 ? await this.open() : undefined;
    if (screen) for (const { id } of batch) await this.#screenOne(screen, id);
    range.done = (screen && batch[BATCH - 1]?.seq) || last;
    if (inbox.span() > MAX_REPEATED) store.set("screened", range.done);
  }

  async #screenOne(screen: Screen, id: string): Promise<void> {
    const { inbox, store } = this.context;
    const stored = inbox.get(id);
    // A manual retry delivers a muted message.
    if (!stored || stored.progress.usage.manualRetries) return;
    const raw = (): string => store.first<{ raw: string }>("SELECT raw FROM messages WHERE id = ?", id)?.raw ?? "{}";
    const reason = await screen(stored, raw);
    if (reason) store.transaction(() => this.actions.withdraw({ messageId: id, reason }));
  }
}
