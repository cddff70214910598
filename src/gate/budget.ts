import { isModelEntry } from "../agents/index.ts";
import type { AgentEntry } from "../agents/kind.ts";
import type { Config } from "../config/load.ts";
import { dayIn } from "../lib/time.ts";
import type { Charge, Ticket } from "../types/gate.ts";
import type { Problem } from "../types/problem.ts";
import { dollars } from "../types/usage.ts";
import type { GateState, Spending } from "./state.ts";

const DEFAULT_TURNS = 500;
/** For a model with no other limit on what it spends. */
const DEFAULT_TOKENS = 5_000_000;
/** The last fifth is kept for your own messages and jobs, so that a storm cannot starve them. */
const OPEN_SHARE = 0.8;
/** The weight of earlier calls in the moving average of call size. A larger call replaces the average. */
const MEMORY = 0.8;

type Who = Pick<Ticket, "isUrgent" | "isCounted">;

/** One agent's daily turns, tokens and dollars across all sessions, in the owner's time zone. */
export class Budget {
  readonly #limits: Record<"turns" | "tokens" | "usd", number>;

  constructor(
    private readonly config: Config,
    private readonly id: string,
    private readonly entry?: AgentEntry,
  ) {
    const { turnsPerDay = DEFAULT_TURNS, tokensPerDay, usdPerDay } = entry?.budget ?? {};
    const tokens = tokensPerDay ?? (entry && isModelEntry(entry) && !usdPerDay ? DEFAULT_TOKENS : Infinity);
    this.#limits = { turns: turnsPerDay, tokens, usd: usdPerDay ?? Infinity };
  }

  /** Returns the problem that blocks this turn: a spent budget, or a missing price. */
  problemFor(state: GateState, { isUrgent, isCounted }: Who): Problem | undefined {
    const flaw = this.flawIn(state);
    if (flaw?.code === "no_price") return flaw;
    const { id } = this;
    const today = this.#today(state);
    const unit = (["turns", "tokens", "usd"] as const).find(
      (unit) => !(unit === "turns" && isCounted) && today[unit] >= this.#limitFor(unit, isUrgent),
    );
    if (!unit) return undefined;
    const [used, limit] = [today[unit], this.#limits[unit]];
    const amounts = unit === "usd" ? `${dollars(used)} of ${dollars(limit)}` : `${used} of ${limit} ${unit}`;
    const cause = `today's budget is spent (${amounts}${used >= limit ? "" : "; the rest is kept for your own messages and jobs"})`;
    const fix = `wait for midnight, or raise budget.${unit}PerDay of agent "${id}" and ${this.config.steps.apply}`;
    return { subject: `agent:${id}`, kind: "budget", code: "budget_spent", cause, fix };
  }

  /** Why the budget cannot be enforced. A missing price blocks turns. Missing usage does not: no setting fixes it. */
  flawIn({ size }: GateState): Problem | undefined {
    const unit = (["usd", "tokens"] as const).find((unit) => this.#isSet(unit) && size?.[unit] === undefined);
    if (!size || !unit) return undefined;
    const { id } = this;
    const [code, lack, step] =
      size.tokens === undefined
        ? ["no_usage", "how many tokens a turn uses", `limit agent "${id}" by budget.turnsPerDay in its place`]
        : ["no_price", "what a turn costs", `give agent "${id}" a price`];
    const cause = `it has budget.${unit}PerDay, but its provider does not say ${lack}`;
    return { subject: `agent:${id}`, kind: "setup", code, cause, fix: `${step}, and ${this.config.steps.apply}` };
  }

  /** How many average calls may run at once. With an owner-set limit, one call runs first to measure the size. */
  placesFor(state: GateState, { isUrgent }: Who): number {
    const today = this.#today(state);
    const places = (unit: "tokens" | "usd"): number => {
      if (this.#limits[unit] === Infinity) return Infinity;
      if (!state.size) return this.#isSet(unit) ? 1 : Infinity;
      return Math.ceil((this.#limitFor(unit, isUrgent) - today[unit]) / (state.size[unit] ?? 0));
    };
    return Math.min(places("tokens"), places("usd"));
  }

  countTurn(state: GateState): void {
    const today = this.#today(state);
    state.spending = { ...today, turns: today.turns + 1 };
  }

  /** Records a charge. Unknown amounts count as an average call. */
  spend(
    state: GateState,
    { tokens, usd, isPartial, costFollows }: Omit<Charge, "id"> = { tokens: 0, isPartial: true },
  ): void {
    const usual = { tokens: 0, usd: 0, ...state.size };
    const today = this.#today(state);
    today.tokens += Math.max(tokens, isPartial ? usual.tokens : 0);
    const isUnknown = !costFollows && (isPartial || (tokens > 0 && usd === undefined));
    today.usd += Math.max(usd ?? 0, isUnknown ? usual.usd : 0);
    state.spending = today;
  }

  learn(state: GateState, { tokens, usd, isPartial }: Charge): void {
    if ((tokens === 0 && usd === undefined) || (isPartial && (state.size || tokens === 0))) return;
    const blend = (seen: number, known = 0): number => Math.max(seen, known * MEMORY + seen * (1 - MEMORY));
    const size = { ...state.size };
    if (tokens > 0) size.tokens = blend(tokens, size.tokens);
    if (usd !== undefined) size.usd = blend(usd, size.usd);
    state.size = size;
  }

  /** Whether the owner has set that limit. */
  #isSet(unit: "tokens" | "usd"): boolean {
    return this.entry?.budget?.[`${unit}PerDay`] !== undefined;
  }

  #limitFor(unit: "turns" | "tokens" | "usd", isUrgent = false): number {
    return this.#limits[unit] * (isUrgent ? 1 : OPEN_SHARE);
  }

  #today({ spending }: GateState): Required<Spending> {
    const day = dayIn(this.config.timezone, Date.now());
    return { day, turns: 0, tokens: 0, usd: 0, ...(spending?.day === day && spending) };
  }
}
