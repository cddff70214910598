import type { Work } from "../../durable/alarm-loop.ts";
import { groupBy } from "../../lib/groups.ts";
import { DAY, iso, SECOND } from "../../lib/time.ts";
import type { App } from "../../types/app.ts";
import type { BusEvent } from "../../types/event.ts";
import type { Trigger } from "../entries.ts";
import { CACHE_TIME, storeGap } from "./cache.ts";
import type { OrdersContext } from "./context.ts";
import type { FollowUp, FollowUps } from "./followups.ts";
import { lookBack } from "./look-back.ts";
import { candidateOf, testFollowUp } from "./match.ts";

/** The time that a session gets to test a message that came just before the deadline. */
const GRACE = 2 * SECOND;
const BATCH = 25;
const CALLS = 250;
const EVENT_PAGE = 200;
const MAX_EVENT_PAGES = 25;

/** Ends the follow-ups whose time is up. Before one is `missed`, it looks for any reason why it may not be. */
export class Deadlines {
  constructor(
    private readonly context: OrdersContext,
    private readonly followUps: FollowUps,
  ) {}

  work(): Work[] {
    return [...groupBy(this.followUps.waiting(), ({ trigger }) => trigger)].map(([key, waiting]) => ({
      lane: `followups ${key}`,
      due: Math.min(...waiting.map((each) => this.#dueOf(each))),
      calls: CALLS,
      run: () => this.#review(key, waiting.filter((each) => this.#dueOf(each) <= Date.now()).slice(0, BATCH)),
    }));
  }

  /** The bus forgets a problem after `retentionDays`, so a longer wait is reviewed on the way. */
  #dueOf({ by, createdAt, reviewedAt = Date.parse(createdAt) }: FollowUp): number {
    return Math.min(Date.parse(by), reviewedAt + (this.context.app.config.retentionDays - 1) * DAY);
  }

  async #review(key: string, due: FollowUp[]): Promise<void> {
    const { app, triggers } = this.context;
    const now = Date.now();
    const ending = due.filter(({ by }) => Date.parse(by) <= now);
    const trigger = triggers().find((each) => each.key === key);
    if (trigger && ending.length > 0) {
      this.followUps.change(ending, { doubt: await catchUp(app, trigger) });
      // This replaces a lost alarm in the latest sessions.
      await app.object("bus").catchUp();
      await new Promise((resolve) => setTimeout(resolve, GRACE));
    }
    if (trigger?.kind.hear) await this.#rereadEvents(trigger, due);
    await storeGap(app);
    const [problemAt, gapAt] = await Promise.all([lastProblemOf(app, key), app.object("gaps").lastEnd()]);
    for (const followUp of due) {
      if (!followUp.reviewedAt) await this.#lookAtStart(followUp);
      const start = Date.parse(followUp.since);
      if (problemAt >= start) this.followUps.change([followUp], { doubt: "it was not working for a while" });
      if (gapAt >= start) this.followUps.change([followUp], { doubt: "Rouse's storage was unavailable for a while" });
      if (ending.includes(followUp)) this.followUps.end(followUp, "due");
      else this.followUps.change([followUp], { reviewedAt: now });
    }
  }

  /** The bus tests a filtered event in the background, which a crash can cut off. The event stays in its log. */
  async #rereadEvents({ kind, entry }: Trigger, due: FollowUp[]): Promise<void> {
    const { app } = this.context;
    for await (const event of latestEvents(app)) {
      const begun = due.filter(({ since }) => since <= event.timestamp);
      if (begun.length === 0) return;
      const arrival = kind.hear?.(entry, event);
      if (!arrival) continue;
      const candidate = candidateOf(kind, arrival, app.config.timezone);
      for (const followUp of begun)
        if (event.timestamp <= followUp.by && testFollowUp(followUp, candidate).matched)
          this.followUps.end(followUp, "met");
    }
  }

  /** Around the time that it was made, an arrival may have met an old copy of the orders and not been on record yet. */
  async #lookAtStart(followUp: FollowUp): Promise<void> {
    const made = Date.parse(followUp.createdAt);
    const since = iso(Math.max(Date.parse(followUp.since), made - CACHE_TIME));
    const until = Math.min(made + CACHE_TIME, Date.parse(followUp.by));
    if ((await lookBack(this.context, { ...followUp, since }, until)).isMet) this.followUps.end(followUp, "met");
  }
}

/** Checks a polled source once more. Gives the reason if it could not. */
async function catchUp(app: App, { key, kind, entry }: Trigger): Promise<string | undefined> {
  if (!kind.poll && !kind.catchUp) return undefined;
  if ((await app.object("bus").pause()).pausedAt) return "Rouse was paused";
  const check = kind.catchUp?.(entry, app) ?? app.object("poller", key).check();
  return check.then(
    () => undefined,
    () => "it could not be checked at the deadline",
  );
}

/** The last time at which the trigger had a problem, or 0. */
async function lastProblemOf(app: App, key: string): Promise<number> {
  if ((await app.object("bus").health()).problems.some(({ subject }) => subject === key)) return Date.now();
  for await (const { data, timestamp } of latestEvents(app, ["problem:closed"]))
    if (Object(data).subject === key) return Date.parse(timestamp);
  return 0;
}

/** Newest first. */
async function* latestEvents(app: App, names?: string[]): AsyncGenerator<BusEvent> {
  let cursor: number | undefined;
  for (let pages = 0; pages < MAX_EVENT_PAGES; pages++) {
    const { events, nextCursor } = await app.object("bus").events({ names, cursor, limit: EVENT_PAGE });
    yield* events;
    if (!nextCursor) return;
    cursor = Number(nextCursor);
  }
}
