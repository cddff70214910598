import { entriesOf } from "../config/file.ts";
import { RouseError } from "../lib/errors.ts";
import { dayIn } from "../lib/time.ts";
import { nextMidnight } from "../lib/zone.ts";
import { Store } from "../platform/store.ts";
import type { ObjectHost } from "../platform/types.ts";
import type { App } from "../types/app.ts";
import type { BudgetObject } from "../types/objects.ts";
import { agentList } from "./index.ts";

const DEFAULT_TURNS = 500;
const KEPT_KEYS = 100;
/** The last fifth is kept for cron and owner turns, so that a storm cannot starve them. */
const OPEN_SHARE = 0.8;

interface Spending {
  day: string;
  turns: number;
  tokens: number;
  /** The keys of the latest calls, so that a repeated one counts once. */
  keys?: string[];
}

/** Counts one agent's turns and tokens across all sessions, by the owner's day. */
export class Budget implements BudgetObject {
  readonly #store: Store;
  readonly #agent: string;

  constructor(
    host: ObjectHost,
    private readonly app: App,
  ) {
    this.#store = new Store(host.sql, [[]]);
    this.#agent = host.name;
  }

  claimTurn(isOwners: boolean, key: string): void {
    const { config } = this.app;
    const { turnsPerDay = DEFAULT_TURNS, tokensPerDay = Infinity } =
      entriesOf(config, agentList).find(({ id }) => id === this.#agent)?.budget ?? {};
    const share = isOwners ? 1 : OPEN_SHARE;
    const today = this.#today();
    if (today.keys?.includes(key)) return;
    const outOfTurns = today.turns >= turnsPerDay * share;
    if (outOfTurns || today.tokens >= tokensPerDay * share) {
      const [used, limit, unit] = outOfTurns
        ? [today.turns, turnsPerDay, "turns"]
        : [today.tokens, tokensPerDay, "tokens"];
      const rest = isOwners ? "" : "; the rest is kept for cron and owner turns";
      throw new RouseError("budget_spent", `today's budget is spent (${used} of ${limit} ${unit}${rest})`, {
        kind: "budget",
        retryAfterMs: nextMidnight(config.timezone, Date.now()) - Date.now(),
        fix: `wait for midnight, or raise budget.${unit}PerDay of agent "${this.#agent}" and ${config.steps.apply}`,
      });
    }
    this.#save({ ...today, turns: today.turns + 1 }, key);
  }

  spendTokens(tokens: number, key: string): void {
    const today = this.#today();
    if (!today.keys?.includes(key)) this.#save({ ...today, tokens: today.tokens + tokens }, key);
  }

  #save(spending: Spending, key: string): void {
    this.#store.set("spending", { ...spending, keys: [...(spending.keys ?? []), key].slice(-KEPT_KEYS) });
  }

  #today(): Spending {
    const day = dayIn(this.app.config.timezone, Date.now());
    const stored = this.#store.get<Spending>("spending");
    return stored?.day === day ? stored : { day, turns: 0, tokens: 0 };
  }
}
