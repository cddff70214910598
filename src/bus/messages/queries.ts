import { FanOut } from "../../durable/fan-out.ts";
import type { MarkedText } from "../../lib/text.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { Store } from "../../platform/store.ts";
import type { App } from "../../types/app.ts";
import type { MessagePage, MessageSummary, Status } from "../../types/message.ts";
import { ENDED, isUnfinished, UNFINISHED } from "../../types/message.ts";
import type { BriefingQuery, MessageQuery } from "../../types/objects.ts";
import type { SessionList } from "../session-list.ts";
import { brief } from "./briefer.ts";
import { Coverage } from "./coverage.ts";
import type { MessageIndex } from "./index.ts";

const LATEST_SESSIONS = 20;
const CATCH_UP_TIMEOUT = 5 * SECOND;

/** Queries the index. Reports lag slightly, so some queries also include the most recently active sessions. */
export class Queries {
  /** Makes each session report its messages after the upgrade that added the index. */
  readonly backfill: FanOut;

  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly index: MessageIndex,
    private readonly sessions: SessionList,
  ) {
    this.backfill = new FanOut(store, "backfill", {
      page: (after, limit) => sessions.ids(after, limit),
      call: (id) => app.object("session", id).report(),
    });
  }

  /** Runs a backfill batch, so that the first query after the upgrade does not find the index empty. */
  async ready(): Promise<void> {
    if ((this.backfill.work()?.due ?? Infinity) <= Date.now()) await this.backfill.callBatch();
  }

  async catchUp(): Promise<void> {
    const report = (id: string): Promise<void> =>
      withTimeout(CATCH_UP_TIMEOUT, () => this.app.object("session", id).report());
    await Promise.allSettled(this.#latest().map(report));
  }

  async find(query: MessageQuery): Promise<MessagePage<MessageSummary>> {
    await this.ready();
    return this.index.page(query);
  }

  async newest(limit: number): Promise<MessagePage<MessageSummary>> {
    await this.ready();
    // Unfinished messages get half of the page, and any room that ended ones leave.
    const { messages: unfinished } = this.index.page({ statuses: UNFINISHED, limit });
    const reserved = Math.min(unfinished.length, Math.floor(limit / 2));
    const ended = this.index.page({ statuses: ENDED, limit: limit - reserved });
    return { ...ended, messages: [...unfinished.slice(0, limit - ended.messages.length), ...ended.messages] };
  }

  async brief(query: BriefingQuery): Promise<MarkedText> {
    await this.ready();
    return brief(this.app.config, this.index, new Coverage(this.store, this.index), query);
  }

  async sessionsIn(status: Status, after: string, limit: number): Promise<string[]> {
    await this.ready();
    const known = this.index.sessionsIn(isUnfinished(status) ? UNFINISHED : [status], after, limit);
    // Sort in SQLite, so that the order matches its comparison with the cursor.
    const query = "SELECT value AS id FROM json_each(?) WHERE value > ? GROUP BY value ORDER BY value LIMIT ?";
    const ids = JSON.stringify([...known, ...this.#latest()]);
    return this.store.all<{ id: string }>(query, ids, after, limit).map(({ id }) => id);
  }

  async sessionsWith(messageId: string, limit: number): Promise<string[]> {
    await this.ready();
    return [...new Set([...this.index.sessionsWith(messageId, limit), ...this.#latest()])].slice(0, limit);
  }

  #latest(): string[] {
    return this.sessions.latest(LATEST_SESSIONS).map(({ id }) => id);
  }
}
