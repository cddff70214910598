import type { GmailConfig } from "../../config/schema.ts";
import { backoffMs } from "../../durable/retry.ts";
import { Store } from "../../durable/store.ts";
import { REPORTER_TABLES, Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { HOUR, MINUTE, SECOND } from "../../lib/time.ts";
import type { ObjectHooks, ObjectHost } from "../../platform/types.ts";
import { GmailApi } from "../../services/gmail/client.ts";
import type { App } from "../../types/app.ts";
import { LEDGER_TABLES, Ledger } from "./backlog.ts";
import type { Cursor } from "./history.ts";
import { sameName } from "./names.ts";
import { stopWatch, type Watch } from "./pushes.ts";
import { watchedLabels } from "./rules.ts";
import { Sync } from "./sync.ts";

export interface Push {
  emailAddress: string;
  historyId: string;
}

/** A step that is owed, after so many in a row that failed or found nothing. */
interface Owed {
  due: number;
  tries: number;
}

/** 4,000 quota units a minute, a burst of 1,000 and one step stay under Gmail's 6,000. */
const MS_PER_UNIT = 15;
const BURST = 15 * SECOND;
/** A poll that finds nothing costs less than this, and is not worth a written row. */
const IDLE_UNITS = 10;
const MAX_LOOKS = 6;

/** One Gmail account: decides when to sync, and reports what stands in the way. */
export class Mailbox implements ObjectHooks {
  readonly #host: ObjectHost;
  readonly #app: App;
  readonly #subject: string;
  readonly #store: Store;
  readonly #ledger: Ledger;
  readonly #reporter: Reporter;
  #running: Promise<void> | undefined;
  #syncedAt = 0;

  constructor(host: ObjectHost, app: App) {
    this.#host = host;
    this.#app = app;
    this.#subject = `gmail:${host.name}`;
    this.#store = new Store(host.sql, [[...LEDGER_TABLES, ...REPORTER_TABLES]]);
    this.#ledger = new Ledger(this.#store);
    this.#reporter = new Reporter(this.#store, app, this.#subject);
  }

  /** Stores that a sync is needed, or says why none is. Never calls Gmail. */
  async notify(push: Push | undefined): Promise<{ status: "accepted" | "ignored"; reason?: string }> {
    const cursor = this.#store.get<Cursor>("cursor");
    if (!push) return this.#ignore("malformed");
    const address = cursor?.address ?? this.#account()?.userId ?? "me";
    if (address !== "me" && !sameName(address, push.emailAddress)) return this.#ignore("other mailbox");
    const isPast = (known?: { historyId: string }): boolean => BigInt(push.historyId) <= BigInt(known?.historyId ?? -1);
    if (isPast(cursor)) return this.#ignore("stale");
    if (!isPast(this.#store.get<Push>("pushed"))) {
      this.#store.set("pushed", { historyId: push.historyId, due: 0, tries: 0 });
    }
    await this.#arm();
    return { status: "accepted" };
  }

  /** Called each minute. Polling from here rather than from the alarm spares the row that an alarm costs. */
  async tick(): Promise<void> {
    const watch = this.#store.get<Watch>("watch");
    const pushesWork = watch && !watch.refusal && Date.now() < watch.renewAt;
    const rested = Date.now() - this.#syncedAt > 4.5 * MINUTE;
    if (!pushesWork || rested || this.#due() !== undefined) await this.#work(true);
  }

  async alarm(): Promise<void> {
    const account = this.#account();
    // Armed first, so that the mailbox carries on after a crash, or if the Cron Trigger stops.
    if (account?.enabled) await this.#host.setAlarm(Date.now() + HOUR);
    const due = this.#due();
    await this.#work(due === undefined ? Date.now() - this.#syncedAt > MINUTE : due <= Date.now());
  }

  #account(): GmailConfig | undefined {
    return this.#app.config.gmail.find(({ id, off }) => id === this.#host.name && !off);
  }

  async #ignore(reason: string): Promise<{ status: "ignored"; reason: string }> {
    this.#reporter.emit("gmail:push_ignored", { account: this.#host.name, reason });
    await this.#arm();
    return { status: "ignored", reason };
  }

  /** Gmail's quota and its `Retry-After` allow no step before this. */
  #pausedUntil(): number {
    return (this.#store.get<number>("quotaPaidAt") ?? 0) - BURST;
  }

  #due(): number | undefined {
    const owed = this.#store.get<Owed>("unfinished") ?? this.#store.get<Owed>("pushed");
    return owed && this.#account()?.enabled ? Math.max(owed.due, this.#pausedUntil()) : undefined;
  }

  async #arm(): Promise<void> {
    const times = [this.#due(), this.#reporter.due()].filter((time) => time !== undefined);
    if (times.length > 0) await this.#host.setAlarm(Math.max(Math.min(...times), Date.now()));
  }

  async #work(stepWanted: boolean): Promise<void> {
    if (stepWanted && Date.now() >= this.#pausedUntil()) {
      this.#running ??= this.#step().finally(() => {
        this.#running = undefined;
      });
    }
    await this.#running;
    if ((this.#reporter.due() ?? Infinity) <= Date.now()) await this.#reporter.flush();
    await this.#arm();
  }

  async #step(): Promise<void> {
    const account = this.#account();
    if (!account) return this.#reporter.close(this.#subject, { isMended: false });
    const api = new GmailApi(account);
    let retryAfterMs: number | undefined;
    try {
      await (account.enabled ? this.#sync(api) : this.#retire(api));
    } catch (thrown) {
      const error = RouseError.from(thrown);
      const tries = (this.#store.get<Owed>("unfinished")?.tries ?? 0) + 1;
      this.#store.set("unfinished", { tries, due: Date.now() + backoffMs(tries, error) });
      this.#report(error);
      retryAfterMs = error.details.retryAfterMs;
    }
    if (api.units < IDLE_UNITS && !retryAfterMs) return;
    const paidAt = Math.max(this.#pausedUntil() + BURST, Date.now()) + api.units * MS_PER_UNIT;
    this.#store.set("quotaPaidAt", Math.max(paidAt, retryAfterMs ? Date.now() + retryAfterMs + BURST : 0));
  }

  async #sync(api: GmailApi): Promise<void> {
    if (!this.#store.get("cursor")) await this.#host.setAlarm(Date.now() + HOUR);
    const caughtUp = await new Sync(this.#app, api, this.#ledger, this.#reporter).run();
    this.#syncedAt = Date.now();
    this.#store.set("unfinished", caughtUp ? undefined : { due: 0, tries: 0 });
    if (caughtUp) this.#settlePush();
    const flaw = await this.#flaw(api);
    if (flaw) this.#report(flaw);
    else this.#reporter.close(this.#subject);
  }

  /** Gmail's listing can lag behind its push, so one that is still ahead earns a few more looks. */
  #settlePush(): void {
    const pushed = this.#store.get<Owed & Push>("pushed");
    if (!pushed) return;
    const tries = pushed.tries + 1;
    const ahead = BigInt(pushed.historyId) > BigInt(this.#store.get<Cursor>("cursor")?.historyId ?? 0);
    const again = ahead && tries < MAX_LOOKS;
    this.#store.set("pushed", again ? { ...pushed, tries, due: Date.now() + backoffMs(tries) } : undefined);
  }

  /** What is wrong, although mail still arrives. */
  async #flaw(api: GmailApi): Promise<RouseError | undefined> {
    const refusal = this.#store.get<Watch>("watch")?.refusal;
    if (refusal) {
      const fix = `run the commands that "rouse gmail setup ${api.account.id}" prints`;
      return new RouseError("gmail_watch", `polling, as pushes were refused: ${refusal}`, { kind: "setup", fix });
    }
    const [label] = (await watchedLabels(api)).unknown;
    if (label) {
      const fix = "create the label in Gmail, or correct the rule";
      return new RouseError("gmail_label", `the account has no label "${label}"`, { kind: "setup", fix });
    }
    const aside = this.#ledger.firstSetAside();
    return aside && new RouseError("gmail_unreadable", `mail ${aside.id} cannot be read; later mail goes on meanwhile`);
  }

  /** Forgets the position, so that enabling the account again starts from then. */
  async #retire(api: GmailApi): Promise<void> {
    for (const key of ["cursor", "pushed", "unfinished"]) this.#store.set(key, undefined);
    this.#ledger.dropListed();
    this.#reporter.close(this.#subject, { isMended: false });
    await stopWatch(api, this.#store).catch((error: unknown) => {
      // Without a token that works, the watch is left to end by itself within 7 days.
      if (RouseError.from(error).details.kind === "setup") this.#store.set("watch", undefined);
    });
  }

  #report({ code, message: cause, details: { kind, fix } }: RouseError): void {
    this.#reporter.open({ subject: this.#subject, kind: kind === "setup" ? kind : "unavailable", code, cause, fix });
  }
}
