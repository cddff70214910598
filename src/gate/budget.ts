import type { AgentEntry } from "../agents/kind.ts";
import type { Config } from "../config/load.ts";
import { dayIn } from "../lib/time.ts";
import type { Ticket, Used } from "../types/gate.ts";
import type { Problem } from "../types/problem.ts";
import { dollars } from "../types/usage.ts";
import type { GateState, Spending } from "./state.ts";

const DEFAULT_TURNS = 500;
/** The last fifth is kept for cron and owner turns, so that a storm cannot starve them. */
const OPEN_SHARE = 0.8;
/** How much of the size of earlier turns is remembered at each smaller one. A larger one counts at once. */
const MEMORY = 0.8;

type Who = Pick<Ticket, "isUrgent" | "isCounted">;

/** One agent's turns, tokens and dollars across all sessions, by the owner's day. */
export class Budget {
  readonly #limits: Record<"turns" | "tokens" | "usd", number>;

  constructor(
    private readonly config: Config,
    private readonly entry: Pick<AgentEntry, "id" | "budget">,
  ) {
    const { turnsPerDay = DEFAULT_TURNS, tokensPerDay = Infinity, usdPerDay = Infinity } = entry.budget ?? {};
    this.#limits = { turns: turnsPerDay, tokens: tokensPerDay, usd: usdPerDay };
  }

  /** Why such a turn has to wait for midnight, or for a price. */
  problemFor(state: GateState, { isUrgent, isCounted }: Who): Problem | undefined {
    const { id } = this.entry;
    const subject = `agent:${id}`;
    const { apply } = this.config.steps;
    if (state.isUnpriced && this.#limits.usd < Infinity) {
      const cause = "it has budget.usdPerDay, but its provider does not say what a turn costs";
      return { subject, kind: "setup", code: "no_price", cause, fix: `give agent "${id}" a price, and ${apply}` };
    }
    const today = this.#today(state);
    const unit = (["turns", "tokens", "usd"] as const).find(
      (unit) => !(unit === "turns" && isCounted) && today[unit] >= this.#limitFor(unit, isUrgent),
    );
    if (!unit) return undefined;
    const [used, limit] = [today[unit], this.#limits[unit]];
    const amounts = unit === "usd" ? `${dollars(used)} of ${dollars(limit)}` : `${used} of ${limit} ${unit}`;
    const cause = `today's budget is spent (${amounts}${isUrgent ? "" : "; the rest is kept for cron and owner turns"})`;
    const fix = `wait for midnight, or raise budget.${unit}PerDay of agent "${id}" and ${apply}`;
    return { subject, kind: "budget", code: "budget_spent", cause, fix };
  }

  /** How many turns of the usual size may be under way. While that size is unknown, one runs first. */
  placesFor(state: GateState, { isUrgent }: Who): number {
    const today = this.#today(state);
    const places = (unit: "tokens" | "usd"): number => {
      if (this.#limits[unit] === Infinity) return Infinity;
      return state.size ? Math.ceil((this.#limitFor(unit, isUrgent) - today[unit]) / state.size[unit]) : 1;
    };
    return Math.min(places("tokens"), places("usd"));
  }

  countTurn(state: GateState): void {
    const today = this.#today(state);
    state.spending = { ...today, turns: today.turns + 1 };
  }

  spend(state: GateState, used: Used | undefined = state.size): void {
    const { tokens = 0, usd = 0 } = used ?? {};
    const today = this.#today(state);
    state.spending = { ...today, tokens: today.tokens + tokens, usd: today.usd + usd };
  }

  /** From a turn that worked. */
  learn(state: GateState, { tokens, usd }: Used): void {
    const blend = (known: number, seen: number): number => Math.max(seen, known * MEMORY + seen * (1 - MEMORY));
    state.size = { tokens: blend(state.size?.tokens ?? 0, tokens), usd: blend(state.size?.usd ?? 0, usd ?? 0) };
    state.isUnpriced = usd === undefined;
  }

  #limitFor(unit: "turns" | "tokens" | "usd", isUrgent = false): number {
    return this.#limits[unit] * (isUrgent ? 1 : OPEN_SHARE);
  }

  #today({ spending }: GateState): Required<Spending> {
    const day = dayIn(this.config.timezone, Date.now());
    return { day, turns: 0, tokens: 0, usd: 0, ...(spending?.day === day && spending) };
  }
}
