import { useOfChecks } from "../../bus/quotas.ts";
import { entriesOf } from "../../config/file.ts";
import { describe, validate } from "../../config/issues.ts";
import { RouseError } from "../../lib/errors.ts";
import { DAY, HOUR, MINUTE, parseDuration } from "../../lib/time.ts";
import { unknownSkillIn } from "../../skills/index.ts";
import { mistakeIn } from "../../types/destination.ts";
import type { Maker, StoredWatch } from "../../types/orders.ts";
import type { WatchView } from "../../types/poller.ts";
import { triggerKey } from "../../types/trigger.ts";
import { doubtAboutFilter } from "../filter-check.ts";
import { tickPollers } from "../poll/round.ts";
import { watchAdmission } from "../watch/admission.ts";
import { watchViewOf } from "../watch/routes.ts";
import { watchList } from "../watch/schema.ts";
import type { OrdersContext } from "./context.ts";
import type { OrderBook } from "./list.ts";
import { invalid, OrderList } from "./list.ts";

const MAX_WATCHES = 50;
const MIN_EVERY = 5 * MINUTE;
/** In characters of JSON. All stored watches share a row. */
const MAX_ENTRY = 10_000;

/** The watches that are not in the file. Each one's poller has a copy of its entry. */
export class Watches implements OrderBook {
  readonly stored: OrderList<StoredWatch>;

  /** `onChange` runs in the transaction that adds or removes a watch, and must see to it that `sync` is called. */
  constructor(
    private readonly context: OrdersContext,
    private readonly onChange: (id: string) => void,
  ) {
    this.stored = new OrderList(context, "watch");
  }

  /** A watch in the file wins over a stored one with its id. */
  entries(): StoredWatch[] {
    return this.stored.all().filter(({ id }) => !this.#isInFile(id));
  }

  list(): WatchView[] {
    return this.entries().map((entry) => this.#viewOf(entry));
  }

  read(input: object, by?: Maker): StoredWatch {
    const { config } = this.context.app;
    const json = JSON.stringify(input);
    if (json.includes("${")) throw invalid("only a watch in openclaw.json can use ${NAME}");
    if (json.length > MAX_ENTRY) throw invalid(`a stored watch is at most ${MAX_ENTRY} characters long`);
    const entry = validate(watchList.schema, input);
    if (by && entry.type === "mcp") throw invalid("type: an agent cannot watch an MCP server");
    if (parseDuration(entry.every) < MIN_EVERY) throw invalid('every: must be at least "5m"');
    const rules = [entry, ...(entry.rules ?? [])];
    const mistake = [
      ...(watchList.check?.([entry], config) ?? []).map(({ path, cause }) => describe({ path: path.slice(1), cause })),
      ...rules.flatMap((rule) => [mistakeIn(config, rule), rule.when && doubtAboutFilter(rule.when)]),
      unknownSkillIn(config, entry.skills ?? []),
    ].find(Boolean);
    if (mistake) throw invalid(mistake);
    if (this.#isInFile(entry.id))
      throw new RouseError("id_taken", `there is already a watch "${entry.id}"`, { status: 409 });
    this.stored.requireRoom(entry.id, this.stored.all(), MAX_WATCHES);
    return by ? { ...entry, source: "agent", agent: by.agent, replyTo: by.replyTo } : { ...entry, source: "api" };
  }

  preview(input: object, by?: Maker): Promise<object> {
    const entry = this.read(input, by);
    return this.#pollerOf(entry.id).previewEntry(entry);
  }

  /** A watch that cannot read its source now is not added. */
  async add(input: object, by?: Maker): Promise<WatchView & { preview: object }> {
    const preview = await this.preview(input, by);
    const entry = this.read(input, by);
    await this.#change(entry.id, () => this.stored.put(entry));
    return { ...this.#viewOf(entry), preview };
  }

  async remove(id: string): Promise<WatchView> {
    if (this.#isInFile(id) && !this.stored.find(id))
      throw new RouseError("watch_in_config", `the watch "${id}" is in openclaw.json`, {
        status: 409,
        fix: "remove it there",
      });
    return this.#viewOf(await this.#change(id, () => this.stored.remove(id)));
  }

  /** Restores the pollers' lost alarms, and tells the bus what their checks use, which it cannot see in the config. */
  async tick(): Promise<void> {
    const { app, store } = this.context;
    const entries = this.entries().filter(({ enabled }) => enabled);
    const [now, countedAt] = [Date.now(), store.get<number>("checksCountedAt")];
    if (entries.length === 0) return store.set("checksCountedAt", undefined);
    if (countedAt === undefined || now - countedAt >= HOUR) {
      store.set("checksCountedAt", now);
      const span = Math.min(now - (countedAt ?? now), now % DAY);
      const checks = entries.reduce((sum, { every }) => sum + span / parseDuration(every), 0);
      await app.object("bus").takeUse(useOfChecks(checks));
    }
    await tickPollers(
      app,
      store,
      entries.map((entry) => triggerKey(watchAdmission, entry)),
    );
  }

  /** Gives a poller its entry as it is now, or takes that away. */
  sync(id: string): Promise<void> {
    return this.#pollerOf(id).adopt(this.stored.find(id) ?? null);
  }

  async #change<Result>(id: string, write: () => Result): Promise<Result> {
    const result = this.context.store.transaction(() => {
      const written = write();
      this.onChange(id);
      return written;
    });
    // So that the caller can check the watch at once. If this fails, the outbox tries again.
    await this.sync(id).catch(() => {});
    return result;
  }

  #viewOf(entry: StoredWatch): WatchView {
    return watchViewOf(this.context.app.config, entry);
  }

  #isInFile(id: string): boolean {
    return entriesOf(this.context.app.config, watchList).some((entry) => entry.id === id);
  }

  #pollerOf(id: string) {
    return this.context.app.object("poller", triggerKey(watchAdmission, { id }));
  }
}
