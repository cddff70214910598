import { DAY } from "../../lib/time.ts";
import type { Fate, Judge } from "../../triggers/backtest/judge.ts";
import { fateOf } from "../../triggers/backtest/judge.ts";
import type { Estimate } from "../../triggers/backtest/load.ts";
import { Load } from "../../triggers/backtest/load.ts";
import type { Usage } from "../../triggers/backtest/prices.ts";
import { Prices } from "../../triggers/backtest/prices.ts";
import type { ArrivalView } from "../../types/arrivals.ts";
import { publishedPrice } from "./published.ts";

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

/** Compares what happened with what a config file would do. It keeps no payload. */
export class Comparison {
  readonly #changes: Change[] = [];
  readonly #unjudged: Report["unjudged"] = [];
  readonly #loads = { before: new Load(), after: new Load() };
  /** A sender's second copy makes no second message. */
  readonly #messages = new Set<string>();
  readonly #withNewModel = new Set<string>();
  readonly #bookings = new Map<string, Pick<ArrivalView, "agent" | "model" | "price">>();
  #count = 0;
  #span = { first: Infinity, last: Date.now() };

  constructor(private readonly judge: Judge) {}

  add(stored: ArrivalView): void {
    const { id, trigger, at, event } = stored;
    const { agent, model, price } = stored;
    if (agent && !this.#bookings.has(trigger)) this.#bookings.set(trigger, { agent, model, price });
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
    if (after.agent && after.agent === before.agent && differs.includes("model")) {
      this.#withNewModel.add(after.agent);
      this.#doubt(trigger, `what ${after.model} would answer, and how many tokens it would use`, 1);
    }
    if (differs.length > 0) this.#changes.push({ id, trigger, at, event, differs, before, after });
  }

  /** A trigger that is not running yet has no arrivals to judge. */
  addNewTrigger(trigger: string): void {
    this.#doubt(trigger, "it is new, so it has heard nothing yet", 0);
  }

  async report(usage: Usage): Promise<Report> {
    const { before, after } = this.#loads;
    const prices = await this.#prices(usage);
    const priceBefore = (trigger: string, agent: string): number | undefined => prices.paid(trigger, agent);
    const priceAfter = (trigger: string, agent: string): number | undefined => {
      const atPrice = prices.atPrice(trigger, agent);
      // What an earlier model cost says nothing of a new one.
      if (this.#withNewModel.has(agent)) return atPrice;
      const paid = before.has(trigger, agent) ? prices.paid(trigger, agent) : prices.paidBy(agent);
      const hasOwnPrice = this.judge.agents.some(({ id, price }) => id === agent && price);
      return hasOwnPrice ? (atPrice ?? paid) : (paid ?? atPrice);
    };
    // An hour's burst says little about a day.
    const days = Math.max((this.#span.last - this.#span.first) / DAY, 1);
    return {
      arrivals: this.#count,
      days,
      before: before.estimate(priceBefore, days),
      after: after.estimate(priceAfter, days),
      changes: this.#changes,
      unjudged: this.#unjudged,
    };
  }

  /** As when a turn is booked, the published prices stand in for an agent's own. */
  async #prices(usage: Usage): Promise<Prices> {
    const agents = await Promise.all(
      this.judge.agents.map(async (agent) => ({ ...agent, price: agent.price ?? (await publishedPrice(agent)) })),
    );
    const bookedAt = new Map<string, ArrivalView["price"]>();
    for (const [trigger, { agent, model, price }] of this.#bookings) {
      const entry = agents.find(({ id }) => id === agent);
      bookedAt.set(trigger, price ?? (entry && (await publishedPrice(entry, model))));
    }
    return new Prices(usage, agents, bookedAt);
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
  const differsIfKnown = (field: "model" | "textChecksum"): boolean =>
    Boolean(before[field] && after[field]) && before[field] !== after[field];
  return [
    ...fields,
    ...(differsIfKnown("model") ? ["model"] : []),
    ...(differsIfKnown("textChecksum") ? ["text"] : []),
  ];
}
