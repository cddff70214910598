import type { Work } from "../../durable/alarm-loop.ts";
import { FULL, fullnessOf, hasUsed, NEARLY_FULL, noRoom, OVERFULL, ROOMY } from "../../durable/fullness.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";
import type { ObjectHost } from "../../platform/types.ts";
import type { Envelope } from "../../types/message.ts";
import type { SessionContext } from "../context.ts";
import type { Replies } from "../reply/replies.ts";

const MAX_WAITING = 100_000;
/** Batches are small, since each dropped payload is parsed and can be 1 MB. */
const BATCH = 20;
/** Dropping a smaller payload is not worth the row write. */
const SMALL_PAYLOAD = 1000;
const WITHOUT_PAYLOAD = `json_patch('{"payloadOmitted":true}',
  json_object('triggerType', raw ->> 'triggerType', 'webhookId', raw ->> 'webhookId'))`;
const FIX =
  "lower retentionDays, narrow the trigger with `events` or `when`, or spread it over sessions with `sessionId`";

/** Keeps a session within its limits, so that it can always finish what it has accepted. */
export class Space {
  readonly #subject: string;
  /** A cached count of free places, so that most arrivals need no query. */
  #room = 0;

  constructor(
    private readonly host: ObjectHost,
    private readonly context: SessionContext,
    private readonly replies: Replies,
  ) {
    this.#subject = `storage:${host.name}`;
  }

  /** Returns an error if there is no room for this message. */
  refusal({ handling }: Envelope): RouseError | undefined {
    if (this.#fullness() >= FULL) {
      const error = noRoom("the session", this.context.app.config, FIX);
      this.#openProblem(error.code, error.message);
      return error;
    }
    if (handling.replaces || this.#takePlace()) return undefined;
    return new RouseError("session_full", `the session already has ${MAX_WAITING} waiting messages`, {
      status: 429,
      kind: "unavailable",
      retryAfterMs: MINUTE,
    });
  }

  /** Updates the storage problem. Only periodic visits call this, so the problem does not flap near a limit. */
  review(): void {
    const fullness = this.#fullness();
    if (fullness < ROOMY) {
      this.context.reporter.close(this.#subject);
      // `seq` starts again after a session has been empty.
      this.context.store.set("droppedThrough", undefined);
    } else if (fullness < FULL && this.#hasOpenProblem()) this.#warn();
  }

  work(): Work | undefined {
    const fullness = this.#fullness();
    if (fullness < NEARLY_FULL) return undefined;
    const step = this.#hasOpenProblem()
      ? (this.#dropping() ?? (fullness >= OVERFULL && this.#deleting()))
      : () => this.#warn();
    return step ? { lane: "space", due: 0, run: async () => step() } : undefined;
  }

  #takePlace(): boolean {
    if (this.#room <= 0) this.#room = MAX_WAITING - this.context.inbox.span() - this.replies.waiting();
    return this.#room-- > 0;
  }

  /** Drops payloads, oldest first. It stops at the first waiting message, whose agent needs the payload. */
  #dropping(): (() => void) | undefined {
    const { store, inbox } = this.context;
    const batch = store.all<{ seq: number }>(
      "SELECT seq FROM messages WHERE seq > ? AND seq < ? ORDER BY seq LIMIT ?",
      store.get<number>("droppedThrough") ?? 0,
      inbox.firstWaitingSeq() ?? Number.MAX_SAFE_INTEGER,
      BATCH,
    );
    const [first, last] = [batch[0], batch.at(-1)];
    if (!first || !last) return undefined;
    return () => {
      const condition = "seq BETWEEN ? AND ? AND status != 'asking' AND octet_length(raw) > ?";
      store.run(`UPDATE messages SET raw = ${WITHOUT_PAYLOAD} WHERE ${condition}`, first.seq, last.seq, SMALL_PAYLOAD);
      store.set("droppedThrough", last.seq);
    };
  }

  /** Deletes the oldest messages early. Replies to a long queue can outgrow the reserved space. */
  #deleting(): (() => void) | undefined {
    const { store, inbox } = this.context;
    const oldest = store.first<{ endedAt: number | null }>(
      "SELECT ended_at AS endedAt FROM messages ORDER BY seq LIMIT 1",
    );
    return oldest?.endedAt ? () => inbox.prune(Number.MAX_SAFE_INTEGER, BATCH) : undefined;
  }

  #warn(): void {
    const used = hasUsed("the session", NEARLY_FULL, this.context.app.config);
    this.#openProblem("storage_low", `${used}, so its oldest payloads are dropped`);
  }

  #openProblem(code: string, cause: string): void {
    this.context.reporter.open({ subject: this.#subject, kind: "setup", code, cause, fix: FIX });
  }

  #hasOpenProblem(): boolean {
    return this.context.reporter.subjects().includes(this.#subject);
  }

  #fullness(): number {
    return fullnessOf(this.host, this.context.app.config);
  }
}
