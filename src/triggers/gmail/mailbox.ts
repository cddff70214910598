import { entriesOf } from "../../config/file.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import { AlarmLoop } from "../../durable/alarm-loop.ts";
import { Backoff } from "../../durable/backoff.ts";
import { Backup, tablePart, valuesPart } from "../../durable/backup.ts";
import { backoffMs } from "../../durable/retry.ts";
import { PollHold } from "../../events/pause.ts";
import { Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { HOUR, MINUTE } from "../../lib/time.ts";
import { Store } from "../../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../../platform/types.ts";
import { GmailClient } from "../../services/gmail/client.ts";
import { sameName } from "../../services/gmail/names.ts";
import type { App } from "../../types/app.ts";
import type { DumpPage } from "../../types/backup.ts";
import type { MailboxObject, Push } from "../../types/objects.ts";
import { lastingProblem } from "../../types/problem.ts";
import { Backlog } from "./backlog.ts";
import { type Cursor, newerCursor } from "./history.ts";
import { MAILBOX_MIGRATIONS } from "./migrations.ts";
import { Pace } from "./pace.ts";
import { forgetPushes, pushesWork, pushRefusal, stopPushes } from "./pushes.ts";
import { ruleLabels } from "./rules.ts";
import type { Gmail, GmailEntry } from "./schema.ts";
import { gmailList } from "./schema.ts";
import { Sync } from "./sync.ts";

/** A push that the listing has not caught up with. `looks` counts the attempts. */
interface Pushed {
  historyId: string;
  due: number;
  looks: number;
}

const MAX_LOOKS = 6;
/** While pushes work, polling at this interval catches any that are lost. */
const SAFETY_POLL = 4.5 * MINUTE;
/** A step stops at 36 requests, but may need a few more to finish its last mail. */
const REQUESTS_PER_STEP = 48;

/** One Gmail account: decides when to sync, and reports problems. */
export class Mailbox implements MailboxObject, ObjectHooks {
  readonly #subject: string;
  /** Unset when the entry is off or gone. */
  readonly #entry: GmailEntry | undefined;
  readonly #store: Store;
  readonly #backlog: Backlog;
  readonly #reporter: Reporter;
  readonly #pace: Pace;
  /** Set while the last step failed, or did not reach the present. */
  readonly #unfinished: Backoff;
  readonly #loop: AlarmLoop;
  readonly #hold: PollHold;
  #isPollWanted = false;
  #syncedAt = 0;

  constructor(
    private readonly host: ObjectHost,
    private readonly app: App,
  ) {
    this.#subject = `gmail:${host.name}`;
    this.#entry = entriesOf(app.config, gmailList).find(({ id, off }) => id === host.name && !off);
    this.#store = new Store(host.sql, MAILBOX_MIGRATIONS);
    this.#backlog = new Backlog(this.#store);
    this.#reporter = new Reporter(this.#store, app, this.#subject);
    this.#pace = new Pace(this.#store);
    this.#hold = new PollHold(app);
    this.#unfinished = new Backoff(this.#store, "unfinished");
    this.#loop = new AlarmLoop(host, app.config, () => [this.#syncing(), this.#reporter.work()]);
    if (!this.#entry) this.#reporter.close(this.#subject, { recovered: false });
  }

  async notify(push: Push | undefined): Promise<{ status: "accepted" | "ignored"; reason?: string }> {
    const cursor = this.#store.get<Cursor>("cursor");
    if (!push) return this.#ignore("malformed");
    const address = cursor?.address ?? this.#entry?.userId ?? "me";
    if (address !== "me" && !sameName(address, push.emailAddress)) return this.#ignore("other mailbox");
    const isPast = (known?: { historyId: string }): boolean => BigInt(push.historyId) <= BigInt(known?.historyId ?? -1);
    if (isPast(cursor)) return this.#ignore("stale");
    if (!isPast(this.#store.get<Pushed>("pushed"))) {
      this.#store.set("pushed", { historyId: push.historyId, due: 0, looks: 0 } satisfies Pushed);
    }
    await this.#loop.schedule();
    return { status: "accepted" };
  }

  /** Polling from the tick, and not from an alarm each minute, spares the row that an alarm costs. */
  tick(): Promise<void> {
    const isRested = Date.now() - this.#syncedAt > SAFETY_POLL;
    const isWanted = !pushesWork(this.#store) || isRested || this.#owedAt() !== undefined;
    this.#isPollWanted ||= isWanted && Date.now() >= this.#pace.pausedUntil();
    return this.#loop.runDue();
  }

  async catchUp(): Promise<void> {
    const asked = Date.now();
    this.#isPollWanted ||= asked >= this.#pace.pausedUntil();
    await this.#loop.runDue();
    if (this.#syncedAt < asked || this.#unfinished.due() !== undefined)
      throw new RouseError("gmail_behind", "the mailbox is not up to date");
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  dump(cursor?: string): DumpPage {
    return this.#backup().dump(cursor);
  }

  restore(records: string): Promise<number> {
    return this.#backup().restore(records, this.#loop);
  }

  #backup(): Backup {
    const store = this.#store;
    return new Backup(this.app.config, store, {
      dispatched: tablePart(store, "dispatched", { order: ["id"] }),
      listed: tablePart(store, "listed", { order: ["position"], identity: ["id"] }),
      cursor: valuesPart(store, ["cursor"], { merged: newerCursor }),
    });
  }

  async #ignore(reason: string): Promise<{ status: "ignored"; reason: string }> {
    this.#reporter.emit("gmail:push_ignored", { account: this.host.name, reason });
    await this.#loop.schedule();
    return { status: "ignored", reason };
  }

  /** When to go on with an unfinished step, or to follow a push. */
  #owedAt(): number | undefined {
    return this.#unfinished.due() ?? this.#store.get<Pushed>("pushed")?.due;
  }

  /** An hourly poll of its own keeps the mailbox going if the Cron Trigger stops. */
  #hourlyAt(): number {
    return this.#store.get<number>("hourlyAt") ?? 0;
  }

  #syncing(): Work | undefined {
    const entry = this.#entry;
    if (!entry || !(entry.enabled || this.#isPollWanted)) return undefined;
    const due = this.#isPollWanted
      ? 0
      : Math.max(this.#owedAt() ?? this.#hourlyAt(), this.#pace.pausedUntil(), this.#hold.until);
    const run = (): Promise<void> =>
      this.#step(new GmailClient(entry)).finally(() => {
        this.#isPollWanted = false;
      });
    return { lane: "sync", due, requests: REQUESTS_PER_STEP, run };
  }

  async #step(gmail: Gmail): Promise<void> {
    if (await this.#hold.isOn()) return;
    try {
      await (gmail.account.enabled ? this.#sync(gmail) : this.#retire(gmail));
      this.#pace.spend(gmail.units);
    } catch (thrown) {
      const error = RouseError.from(thrown);
      this.#unfinished.failed(error);
      this.#reporter.open(lastingProblem(this.#subject, error));
      this.#pace.spend(gmail.units, error.details.retryAfterMs);
    }
  }

  async #sync(gmail: Gmail): Promise<void> {
    if (Date.now() >= this.#hourlyAt()) this.#store.set("hourlyAt", Date.now() + HOUR);
    const isCaughtUp = await new Sync(this.app, gmail, this.#backlog, this.#reporter).run();
    this.#syncedAt = Date.now();
    if (isCaughtUp) {
      this.#unfinished.clear();
      this.#settlePush();
    } else this.#unfinished.goOn();
    const flaw = await this.#flaw(gmail);
    if (flaw) this.#reporter.open(lastingProblem(this.#subject, flaw));
    else this.#reporter.close(this.#subject);
  }

  /** Gmail's listing can lag behind its push, so retry a few times while the push is ahead. */
  #settlePush(): void {
    const pushed = this.#store.get<Pushed>("pushed");
    if (!pushed) return;
    const looks = pushed.looks + 1;
    const isAhead = BigInt(pushed.historyId) > BigInt(this.#store.get<Cursor>("cursor")?.historyId ?? 0);
    const again = { ...pushed, looks, due: Date.now() + backoffMs(looks) };
    this.#store.set("pushed", isAhead && looks < MAX_LOOKS ? again : undefined);
  }

  /** Returns a problem that does not stop mail from arriving. */
  async #flaw(gmail: Gmail): Promise<RouseError | undefined> {
    const refusal = pushRefusal(this.#store);
    if (refusal) {
      const fix = `run the commands that "rouse gmail setup ${gmail.account.id}" prints`;
      return new RouseError("gmail_watch", `polling, as pushes were refused: ${refusal}`, { kind: "setup", fix });
    }
    const [label] = (await ruleLabels(gmail)).unknown;
    if (label) {
      const fix = "create the label in Gmail, or correct the rule";
      return new RouseError("gmail_label", `the account has no label "${label}"`, { kind: "setup", fix });
    }
    const aside = this.#backlog.firstSetAside();
    return aside && new RouseError("gmail_unreadable", `mail ${aside.id} cannot be read; later mail goes on meanwhile`);
  }

  /** Forgets the position, so that enabling the account again starts from then. */
  async #retire(gmail: Gmail): Promise<void> {
    for (const key of ["cursor", "pushed", "hourlyAt"]) this.#store.set(key, undefined);
    this.#unfinished.clear();
    this.#backlog.dropListed();
    this.#reporter.close(this.#subject, { recovered: false });
    await stopPushes(gmail, this.#store).catch((error: unknown) => {
      // Without a token that works, the pushes are left to end by themselves within 7 days.
      if (RouseError.from(error).details.kind === "setup") forgetPushes(this.#store);
    });
  }
}
