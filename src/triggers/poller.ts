import { entriesOf } from "../config/file.ts";
import type { Work } from "../durable/alarm-loop.ts";
import { AlarmLoop } from "../durable/alarm-loop.ts";
import { Backoff } from "../durable/backoff.ts";
import { REPORTER_V1, Reporter } from "../events/reporter.ts";
import { RouseError } from "../lib/errors.ts";
import { checksum } from "../lib/text.ts";
import { SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHooks, ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import type { PollerObject } from "../types/poller.ts";
import { lastingProblem } from "../types/problem.ts";
import type { TriggerEntry } from "../types/trigger.ts";
import { triggerKey } from "../types/trigger.ts";
import { admit } from "./admit.ts";
import { TRIGGER_KINDS } from "./index.ts";
import type { Arrival, TriggerKind } from "./kind.ts";
import type { Poll } from "./poll.ts";

const MIGRATIONS = [REPORTER_V1];
/** Storing each takes a call to its session, of which an alarm may make 1,000. */
const MAX_ARRIVALS = 500;
const CHECK_TIMEOUT = 30 * SECOND;

type Found = ReturnType<Poll<TriggerEntry, Arrival>["check"]>;

interface Checked {
  at: number;
  /** The checksum of the source that the cursor belongs to. */
  source: string;
  cursor: unknown;
}

/** Runs the `poll` of one trigger, and is named by that trigger's key. */
export class Poller implements PollerObject, ObjectHooks {
  readonly #store: Store;
  readonly #reporter: Reporter;
  readonly #backoff: Backoff;
  readonly #loop: AlarmLoop;

  constructor(
    private readonly host: ObjectHost,
    private readonly app: App,
  ) {
    this.#store = new Store(host.sql, MIGRATIONS);
    this.#reporter = new Reporter(this.#store, app, host.name);
    this.#backoff = new Backoff(this.#store, "retry");
    const polling = this.#polling();
    if (!polling) this.#reporter.close(host.name, { isMended: false });
    this.#loop = new AlarmLoop(host, app.config, () => [polling?.(), this.#reporter.work()]);
  }

  tick(): Promise<void> {
    return this.#loop.runDue();
  }

  alarm(): Promise<void> {
    return this.#loop.alarm();
  }

  /** Unset when the trigger is disabled, off or gone. */
  #polling(): (() => Work) | undefined {
    for (const kind of TRIGGER_KINDS) {
      const { poll } = kind;
      const entry = entriesOf(this.app.config, kind.list).find((each) => triggerKey(kind, each) === this.host.name);
      if (!poll || !entry?.enabled || entry.off) continue;
      // A wait that the old settings earned does not hold for new ones.
      const settings = checksum(JSON.stringify(entry));
      if (this.#store.get("settings") !== settings) this.#backoff.clear();
      this.#store.set("settings", settings);
      const source = checksum(poll.source(entry));
      return () => {
        const checked = this.#store.get<Checked>("checked");
        const last = checked?.source === source ? checked : undefined;
        const due = this.#backoff.due() ?? (last ? last.at + poll.everyMs(entry) : 0);
        const check = (signal: AbortSignal): Found => poll.check(entry, last?.cursor, signal);
        return { lane: "poll", due, calls: MAX_ARRIVALS, run: () => this.#check(kind, entry, source, check) };
      };
    }
  }

  /** The cursor moves last. A crash before that repeats the arrivals, whose ids make them duplicates. */
  async #check(
    kind: TriggerKind,
    entry: TriggerEntry,
    source: string,
    check: (signal: AbortSignal) => Found,
  ): Promise<void> {
    const subject = this.host.name;
    try {
      const { arrivals, cursor } = await withTimeout(CHECK_TIMEOUT, check);
      if (arrivals.length > MAX_ARRIVALS) throw new RouseError("too_many", `over ${MAX_ARRIVALS} arrivals at once`);
      for (const arrival of arrivals) await admit(this.app, kind, entry, arrival);
      this.#store.set("checked", { at: Date.now(), source, cursor } satisfies Checked);
      this.#backoff.clear();
      this.#reporter.close(subject);
    } catch (thrown) {
      const error = RouseError.from(thrown);
      this.#backoff.failed(error);
      this.#reporter.open(lastingProblem(subject, error));
    }
  }
}
