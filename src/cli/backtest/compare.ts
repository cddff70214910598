import { DAY } from "../../lib/time.ts";
import type { ArrivalView } from "../../types/arrivals.ts";
import type { Fate, Judge } from "./judge.ts";
import { fateOf } from "./judge.ts";
import type { Estimate } from "./load.ts";
import { Load } from "./load.ts";
import type { Usage } from "./prices.ts";
import { Prices } from "./prices.ts";

export interface Change extends Pick<ArrivalView, "id" | "trigger" | "at" | "event"> {
  differs: string[];
  before: Fate;
  after: Fate;
}

export interface Report {
  /** How many were decided again. */
  arrivals: number;
  days: number;
  before: Estimate;
  after: Estimate;
  changes: Change[];
  unjudged: { trigger: string; reason: string; count: number }[];
}

/** Sets what happened against what a file would do. It keeps no payload. */
export class Comparison {
  readonly #changes: Change[] = [];
  readonly #unjudged: Report["unjudged"] = [];
  readonly #loads = { before: new Load(), after: new Load() };
  /** A sender's second copy makes no second message. */
  readonly #messages = new Set<string>();
  #count = 0;
  #span = { first: Infinity, last: Date.now() };

  constructor(private readonly judge: Judge) {}

  add(stored: ArrivalView): void {
    const { id, trigger, at, event } = stored;
    const { after, doubt } = stored.outcome === "refused" ? REFUSED : this.judge.judge(stored);
    if (doubt) this.#doubt(trigger, doubt, stored.count ?? 1);
    if (!after) return;
    this.#count += stored.count ?? 1;
    const message = JSON.stringify([after.sessionId, after.messageId]);
    if (stored.outcome === "filtered" && this.#messages.has(message)) return;
    if (after.outcome === "accepted") this.#messages.add(message);

    const before = fateOf(stored);
    const time = Date.parse(at);
    this.#span = { first: Math.min(this.#span.first, time), last: Math.max(this.#span.last, time) };
    this.#loads.before.add(trigger, time, before);
    this.#loads.after.add(trigger, time, after);
    const differs = differences(before, after);
    if (differs.length > 0) this.#changes.push({ id, trigger, at, event, differs, before, after });
  }

  report(usage: Usage): Report {
    const { before, after } = this.#loads;
    const prices = new Prices(usage, this.judge.agents);
    const priceOf = (trigger: string, agent: string): number | undefined =>
      prices.ofTurn(trigger, agent, !before.has(trigger, agent));
    // An hour's burst says little about a day.
    const days = Math.max((this.#span.last - this.#span.first) / DAY, 1);
    return {
      arrivals: this.#count,
      days,
      before: before.estimate(priceOf, days),
      after: after.estimate(priceOf, days),
      changes: this.#changes,
      unjudged: this.#unjudged,
    };
  }

  #doubt(trigger: string, reason: string, count: number): void {
    const known = this.#unjudged.find((each) => each.trigger === trigger && each.reason === reason);
    if (known) known.count += count;
    else this.#unjudged.push({ trigger, reason, count });
  }
}

const REFUSED = { after: undefined, doubt: "refused, so nothing of it was kept" };

function differences(before: Fate, after: Fate): string[] {
  if (before.outcome !== after.outcome) return ["outcome"];
  const fields = (["sessionId", "agent", "channels", "digest"] as const).filter(
    (field) => String(before[field]) !== String(after[field]),
  );
  return after.textChecksum && after.textChecksum !== before.textChecksum ? [...fields, "text"] : fields;
}
