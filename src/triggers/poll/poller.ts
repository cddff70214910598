import { type Config, withoutSecrets } from "../../config/load.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import { AlarmLoop } from "../../durable/alarm-loop.ts";
import { interrupted } from "../../durable/retry.ts";
import { PollHold } from "../../events/pause.ts";
import { REPORTER_V1, Reporter } from "../../events/reporter.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { iso, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { Store } from "../../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../../platform/types.ts";
import type { App } from "../../types/app.ts";
import type { DumpPage } from "../../types/backup.ts";
import type { Agenda, TimeRange } from "../../types/calendar.ts";
import type { Callback, CallbackAnswer, PollerObject, PollState } from "../../types/poller.ts";
import { lastingProblem } from "../../types/problem.ts";
import type { TriggerEntry } from "../../types/trigger.ts";
import { admit } from "../admit.ts";
import { TRIGGER_KINDS } from "../index.ts";
import type { Arrival, TriggerKind } from "../kind.ts";
import { BACKLOG_V1, Backlog } from "./backlog.ts";
import { pollerBackup } from "./backup.ts";
import { configFor, entryFor, pollingOf } from "./entry.ts";
import { pollersIn, tickPollers } from "./round.ts";
import { crashesIn, isPlaceIn, type Place, type Polling, type Progress, retryMs } from "./state.ts";
import type { Found } from "./types.ts";

const MIGRATIONS = [[...REPORTER_V1, ...BACKLOG_V1]];
const CHECK_TIMEOUT = 30 * SECOND;
const CHECK_REQUESTS = 25;
const MAX_CAUSE = 500;

/** Runs the `poll` of one trigger, and is named by that trigger's key. */
export class Poller implements PollerObject, ObjectHooks {
  readonly #store: Store;
  readonly #reporter: Reporter;
  readonly #backlog: Backlog;
  readonly #loop: AlarmLoop;
  readonly #hold: PollHold;
  readonly #kind: TriggerKind | undefined;
  #entry: TriggerEntry | undefined;
  /** Unset when the trigger is disabled, off or gone. */
  #polling: Polling | undefined;
  #lastInLine: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly host: ObjectHost,
    private readonly app: App,
  ) {
    const kind = TRIGGER_KINDS.find(({ name }) => host.name.startsWith(`${name}:`));
    this.#kind = kind;
    this.#store = new Store(host.sql, MIGRATIONS);
    this.#readEntry();
    this.#hold = new PollHold(app);
    this.#reporter = new Reporter(this.#store, app, host.name);
    this.#backlog = new Backlog(
      this.#store,
      async (arrival) => kind && this.#entry && admit(app, kind, this.#entry, arrival),
      (error) => this.#report(error),
    );
    this.#loop = new AlarmLoop(host, app.config, () => [this.#backlog.work(), this.#work(), this.#reporter.work()]);
  }

  makeRound(): Promise<void> {
    return tickPollers(this.app, this.#store, pollersIn(this.app));
  }

  tick(): Promise<void> {
    this.#hold.until = 0;
    return this.#loop.recover();
  }

  async alarm(): Promise<void> {
    await this.#loop.alarm();
  }

  dump(cursor?: string): DumpPage {
    return pollerBackup(this.app.config, this.#store, this.#kind).dump(cursor);
  }

  async restore(records: string): Promise<number> {
    const changed = await pollerBackup(this.app.config, this.#store, this.#kind).restore(records);
    this.#readEntry();
    await this.#loop.recover();
    return changed;
  }

  adopt(entry: TriggerEntry | null): Promise<void> {
    this.#store.set("entry", entry ?? undefined);
    this.#readEntry();
    return this.#loop.recover();
  }

  state(): PollState {
    const { at, due, error } = this.#progress(this.#required());
    return at ? { lastCheck: iso(at), nextCheck: iso(due), error } : {};
  }

  async check(): Promise<{ found: number }> {
    const polling = this.#required();
    if (await this.#hold.isOn())
      throw new RouseError("paused", "Rouse is paused", { status: 409, fix: "rouse resume" });
    const outcome = await this.#serialized(() => this.#check(polling));
    await this.#passOn();
    if (outcome instanceof RouseError) throw this.#forOwner(outcome);
    return { found: outcome };
  }

  preview(): Promise<object> {
    return this.previewEntry(this.#required().entry);
  }

  previewEntry(entry: TriggerEntry): Promise<object> {
    const poll = this.#kind?.poll;
    const config = this.#config(entry);
    return withTimeout(CHECK_TIMEOUT, async (signal) => poll?.preview?.(entry, signal, this.app) ?? {}).then(
      (seen) => withoutSecrets(config, seen),
      (error) => Promise.reject(this.#forOwner(RouseError.from(error), config)),
    );
  }

  async agenda(range: TimeRange): Promise<Agenda> {
    const polling = this.#required();
    const agenda = await polling.poll
      .agenda?.(polling.entry, this.#cursor(polling), range, this.app)
      .catch((error) => Promise.reject(this.#forOwner(RouseError.from(error))));
    return withoutSecrets(this.#config(), agenda ?? { events: [], unreadable: [] });
  }

  async receive(callback: Callback): Promise<CallbackAnswer> {
    const polling = this.#required();
    let hasKept = false;
    const keep = (found: Found<Arrival>): void => {
      hasKept = true;
      this.#keep(polling, found);
      if (found.waitMs === undefined) return;
      const progress = this.#progress(polling);
      this.#store.set("progress", { ...progress, due: Math.min(progress.due, Date.now() + found.waitMs) });
    };
    const answer = await polling.poll.receive?.(polling.entry, this.#cursor(polling), callback, {
      app: this.app,
      keep,
    });
    if (hasKept) await this.#passOn();
    return answer ?? { status: 404 };
  }

  #readEntry(): void {
    this.#entry = entryFor(this.app, this.#store, this.host.name);
    this.#polling = pollingOf(this.app, this.#kind, this.#entry);
  }

  #work(): Work | undefined {
    const polling = this.#polling;
    const work = { lane: "poll", requests: CHECK_REQUESTS };
    if (!polling) {
      const isLeft = this.#store.get("progress") ?? (!this.#entry && this.#store.get("place"));
      return isLeft ? { ...work, due: 0, run: () => this.#stop() } : undefined;
    }
    if (this.#backlog.isFull()) return undefined;
    return {
      ...work,
      due: Math.max(this.#progress(polling).due, this.#hold.until),
      run: () => this.#serialized(() => this.#checkIfDue(polling)),
    };
  }

  /** Serializes manual and scheduled checks, or both would find the same change. */
  #serialized<Result>(work: () => Promise<Result>): Promise<Result> {
    const result = this.#lastInLine.then(work);
    this.#lastInLine = result.catch(() => {});
    return result;
  }

  async #checkIfDue(polling: Polling): Promise<void> {
    if (await this.#hold.isOn()) return;
    const progress = this.#progress(polling);
    // Any deploy can cut off one check. Two in a row suggest that the check is what crashes.
    if (crashesIn(progress).length > 1) this.#failed(polling, interrupted());
    else if (progress.due <= Date.now()) await this.#check(polling);
  }

  /** Gives the number of arrivals, or the failure. */
  async #check(polling: Polling): Promise<number | RouseError> {
    const { entry, poll, settings } = polling;
    const progress = this.#progress(polling);
    this.#store.set("progress", { ...progress, unfinished: [...crashesIn(progress), Date.now()] });
    let [count, wakeAt] = [0, Infinity];
    try {
      const { waitMs = poll.everyMs(entry), problem } = await withTimeout(CHECK_TIMEOUT, async (signal) => {
        const keep = (found: Found<Arrival>): void => {
          signal.throwIfAborted();
          this.#keep(polling, found);
          count += found.arrivals.length;
          wakeAt = found.wakeAt ?? Infinity;
        };
        const place = this.#store.get<Place>("place");
        if (place && !isPlaceIn(polling, place)) {
          this.#store.set("place", undefined);
          await poll.end?.(place.cursor, signal);
        }
        const cursor = place && isPlaceIn(polling, place) ? place.cursor : undefined;
        const found = await poll.check(entry, cursor, signal, { app: this.app, keep });
        keep(found);
        return found;
      });
      const at = Date.now();
      const due = Math.min(at + waitMs, wakeAt);
      this.#store.set("progress", { settings, at, due, failures: 0, error: problem?.message } satisfies Progress);
      this.#report(problem);
      return count;
    } catch (thrown) {
      return this.#failed(polling, RouseError.from(thrown), wakeAt);
    }
  }

  #failed(polling: Polling, error: RouseError, wakeAt = Infinity): RouseError {
    const { entry, poll, settings } = polling;
    const before = this.#progress(polling);
    const [at, failures] = [Date.now(), before.failures + 1];
    const wait = retryMs(poll.everyMs(entry), failures, error);
    const due = Math.min(wakeAt, at + wait, poll.isMiss?.(entry, error.code) ? at + poll.everyMs(entry) : Infinity);
    const reported = this.#forOwner(error);
    this.#store.set("progress", { settings, at, due, failures, error: reported.message } satisfies Progress);
    // Do not report a single failure of a source that has been working.
    if (failures > 1 || !before.at || error.details.kind === "setup") this.#report(reported);
    return error;
  }

  /** An entry that only lacks a secret is expected to return. A disabled entry keeps its cursor. */
  async #stop(): Promise<void> {
    const place = this.#store.get<Place>("place");
    const poll = this.#kind?.poll;
    if (place && poll?.end && !this.#entry?.enabled) {
      const cursor = await withTimeout(CHECK_TIMEOUT, async (signal) => poll.end?.(place.cursor, signal));
      this.#store.set("place", { ...place, cursor });
    }
    if (!this.#entry) this.#store.set("place", undefined);
    this.#store.set("progress", undefined);
    this.#reporter.close(this.host.name, { recovered: false });
  }

  #keep({ source }: Polling, { arrivals, cursor }: Found<Arrival>): void {
    const foundAt = arrivals.length > 0 ? Date.now() : this.#store.get<Place>("place")?.foundAt;
    const config = this.#config();
    // A source may echo its credential, as a private feed does in its links.
    const hidden = arrivals.map(({ scope, raw, ...rest }) => ({ ...rest, ...withoutSecrets(config, { scope, raw }) }));
    this.#store.transaction(() => {
      this.#backlog.add(hidden);
      this.#store.set("place", { source, cursor, foundAt } satisfies Place);
    });
  }

  #config(entry = this.#entry): Config {
    return configFor(this.app, this.#kind, entry);
  }

  /** Admits the backlog now, which saves an alarm. */
  async #passOn(): Promise<void> {
    await this.#backlog.pass();
    await this.#loop.recover();
  }

  #report(error?: RouseError): void {
    const subject = this.host.name;
    if (error) this.#reporter.open(lastingProblem(subject, error));
    else if (!this.#backlog.isStuck() && !this.#store.get<Progress>("progress")?.failures)
      this.#reporter.close(subject);
  }

  #forOwner({ code, message, details: { kind, fix } }: RouseError, config = this.#config()): RouseError {
    const cause = clip(config.redact(message), MAX_CAUSE);
    return new RouseError(code === "internal" ? "check_failed" : code, cause, { status: 502, kind, fix });
  }

  /** New settings reset the backoff. */
  #progress({ settings }: Polling): Progress {
    const progress = this.#store.get<Progress>("progress");
    return progress?.settings === settings ? progress : { settings, due: 0, failures: 0 };
  }

  #cursor(polling: Polling): unknown {
    const place = this.#store.get<Place>("place");
    return place && isPlaceIn(polling, place) ? place.cursor : undefined;
  }

  /** The caller checked its own config, which may be newer than this object's for some minutes after a deploy. */
  #required(): Polling {
    if (this.#polling) return this.#polling;
    throw new RouseError("upgrading", `${this.host.name} is not running yet; try again in a few minutes`, {
      status: 503,
    });
  }
}
