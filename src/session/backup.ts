import { Backup, insertRow, type Part, queuePart, type Row, rowAfter, valuesPart } from "../durable/backup.ts";
import { RouseError } from "../lib/errors.ts";
import type { DumpPage } from "../types/backup.ts";
import type { Envelope } from "../types/message.ts";
import type { Step } from "../types/step.ts";
import type { SessionContext } from "./context.ts";
import type { Replies } from "./reply/replies.ts";
import { Overflow } from "./store/overflow.ts";
import type { Progress } from "./store/progress.ts";
import { isOldFormat, upgradeMessage } from "./store/upgrade.ts";
import type { Turns } from "./turn/turns.ts";

/** A message with its progress and steps. Their pieces are joined, since a secret could span two pieces. */
interface Whole {
  row: Row;
  progress: Progress;
  steps: Step[];
}

/** A session's side of export and import. */
export class SessionBackup {
  readonly #backup: Backup;
  readonly #overflow: Overflow;

  constructor(
    private readonly context: SessionContext,
    private readonly replies: Replies,
    private readonly turns: Turns,
  ) {
    const { app, store } = context;
    this.#overflow = new Overflow(store);
    const message: Part<Whole> = {
      next: (after) => {
        const found = rowAfter(store, "messages", ["seq"], after);
        return found && { key: found.key, data: this.#whole(found.data) };
      },
      take: (whole) => this.#take(upgraded(whole, app.config.timezone)),
    };
    this.#backup = new Backup(app.config, store, {
      message,
      errand: queuePart(store, "errands"),
      // Existing values win: an old backup must not undo a later `/new`.
      value: valuesPart(store, ["conversation", "thread:*", "revised:*"], { merged: (given, known) => known ?? given }),
    });
  }

  /** Flushes reports first, so that the bus, which is exported last, knows how these messages ended. */
  async dump(cursor?: string): Promise<DumpPage> {
    await this.context.reporter.sendAll();
    return this.#backup.dump(cursor);
  }

  async restore(records: string): Promise<number> {
    const { reporter, loop, pause } = this.context;
    // The bus's response says whether Rouse is paused.
    await reporter.sendAll();
    if (!pause.isOn())
      throw new RouseError("not_paused", "Rouse was resumed during the import", {
        status: 409,
        fix: "run the import again",
      });
    const changed = await this.#backup.restore(records, loop);
    await reporter.sendAll();
    await loop.schedule();
    return changed;
  }

  #whole({ seq, progress, ...row }: Row): Whole {
    const id = String(row.id);
    return { row, progress: this.#overflow.read(id, String(progress)), steps: this.context.steps.of(id) };
  }

  /** Imports a message. Of two copies, the more advanced one wins, so that no turn or post is repeated. */
  #take(given: Whole): boolean {
    const { store, inbox, steps, feed } = this.context;
    const id = String(given.row.id);
    const known = store.first<Row>("SELECT * FROM messages WHERE id = ?", id);
    if (known && hasIdCollision(given.row, known)) return this.#take(renamed(given, `${id}~moved`));
    if (known && (this.turns.running()?.message.id === id || !isFurther(given, this.#whole(known)))) return false;

    const replaced = known && inbox.get(id);
    if (replaced) {
      this.replies.cancel(replaced);
      store.run("DELETE FROM messages WHERE id = ?", id);
    }
    const progress = this.#overflow.write(id, given.progress);
    insertRow(store, "messages", { ...given.row, progress, seq: known?.seq ?? null });
    for (const [place, step] of given.steps.entries()) steps.save(id, place, step);
    const stored = inbox.get(id);
    if (stored?.status === "replying") this.replies.requeue(stored);
    if (stored) feed.noteChange(stored.seq);
    return true;
  }
}

const envelopeIn = (row: Row): Envelope => JSON.parse(String(row.envelope));

/** A message from version 1 of an export. */
function upgraded(whole: Whole, timezone: string): Whole {
  const { row, progress: flat, steps } = whole;
  if (!isOldFormat(flat)) return whole;
  const { envelope, progress, line } = upgradeMessage(
    { ...envelopeIn(row), endedAt: row.ended_at as number | null, progress: flat, steps },
    timezone,
  );
  const lane = row.lane === null ? null : (line ?? row.lane ?? null);
  return { row: { ...row, lane, envelope: JSON.stringify(envelope) }, progress, steps };
}

/** Detects an id collision. Event messages use the event's number, and each host numbers its own events. */
function hasIdCollision(given: Row, known: Row): boolean {
  const { message } = envelopeIn(given);
  return message.channel === "internal:event" && message.timestamp !== envelopeIn(known).message.timestamp;
}

function renamed({ row, ...rest }: Whole, id: string): Whole {
  const { message, handling } = envelopeIn(row);
  return { ...rest, row: { ...row, id, envelope: JSON.stringify({ message: { ...message, id }, handling }) } };
}

/** Measures how far a message has advanced. The numbers only rise, and the most significant comes first. */
function milestonesOf({ row, progress, steps }: Whole): number[] {
  const { reply, run, delivery, usage } = progress;
  return [
    Number(reply !== undefined),
    delivery.deliveries.reduce((sum, { sentParts }) => sum + sentParts, 0),
    JSON.stringify(steps).length,
    usage.manualRetries ?? 0,
    Math.max(Number(row.ended_at), run.tries.startedAt ?? 0, Date.parse(usage.attempts.at(-1)?.at ?? "") || 0),
    // Digest members follow their first message, so only their status shows progress.
    ["asking", "replying"].indexOf(String(row.status)),
  ];
}

function isFurther(given: Whole, known: Whole): boolean {
  const theirs = milestonesOf(known);
  const lead = milestonesOf(given).map((value, index) => value - (theirs[index] ?? 0));
  return (lead.find(Boolean) ?? 0) > 0;
}
