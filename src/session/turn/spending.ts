import type { AgentSetup } from "../../agents/index.ts";
import { priced } from "../../agents/price.ts";
import { dayIn } from "../../lib/time.ts";
import type { LateCost, Usage } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { Charge } from "../../types/gate.ts";
import type { Spent } from "../../types/usage.ts";
import { NOTHING_SPENT, plus, usageLine } from "../../types/usage.ts";
import type { SessionContext } from "../context.ts";
import type { UsageState } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";

/** Turns what an attempt uses into charges. They are stored with the message until its gate has counted them. */
export class Spending {
  /** The agent has answered a call. */
  hasAnswer = false;
  /** Usage since the last charge. */
  #open: Spent | undefined;

  constructor(
    private readonly usage: UsageState,
    private readonly setup: AgentSetup,
  ) {}

  add(used: Partial<Usage>): Spent {
    const spent = priced(used, this.setup.price);
    this.#open = plus(this.#open ?? NOTHING_SPENT, spent);
    return spent;
  }

  /**
   * Charges and returns the usage so far. An `answered` call costs something even if it reported no usage. A call that
   * `brokeOff` may have used more than it reported. A rejected call is free.
   */
  charge(call: "answered" | "brokeOff" | "none"): Spent {
    const spent = this.setup.echoes ? NOTHING_SPENT : this.#open;
    this.#open = undefined;
    this.hasAnswer ||= call === "answered";
    if (this.setup.hasGate && (spent || call !== "none")) {
      const { tokens = 0, costUsd } = spent ?? {};
      const isPartial = !spent || call === "brokeOff";
      const charge = { id: crypto.randomUUID().slice(-12), tokens, usd: costUsd ?? undefined, isPartial };
      // A node's agent that needs no price names its own costs.
      const costFollows = (call === "brokeOff" && this.setup.isOnNode && !this.setup.price) || undefined;
      this.usage.charges = [...(this.usage.charges ?? []), { ...charge, costFollows, agent: this.setup.id }];
    }
    return spent ?? NOTHING_SPENT;
  }
}

export const chargesFor = ({ charges = [] }: UsageState, agent: string): Charge[] =>
  charges.filter((charge) => charge.agent === agent);

export function clearCharges(usage: UsageState, counted: Charge[]): void {
  usage.charges = usage.charges?.filter((charge) => !counted.some(({ id }) => id === charge.id));
}

export function addSpent(
  { config }: App,
  { handling, progress: { usage } }: StoredMessage,
  agent: string,
  spent: Spent,
): void {
  const earlier = Object.hasOwn(usage.spent ?? {}, agent) ? usage.spent?.[agent] : undefined;
  const keys = { day: dayIn(config.timezone, Date.now()), trigger: handling.trigger, agent };
  usage.unreported = [...(usage.unreported ?? []), usageLine(keys, spent, earlier)];
  usage.spent = { ...usage.spent, [agent]: plus(earlier ?? NOTHING_SPENT, spent) };
  usage.costUsd = usage.costUsd === null || spent.costUsd === null ? null : (usage.costUsd ?? 0) + spent.costUsd;
  usage.tokens += spent.tokens;
}

/** Adds a node's late cost to a message in any state. The node has told the agent's gate itself. */
export function addLateCost(context: SessionContext, stored: StoredMessage, agent: string, cost: LateCost): void {
  const { app, inbox, reporter, feed } = context;
  const { usage } = stored.progress;
  // A node's reports come in order, so only the last can be repeated.
  if (usage.lastLateCost === cost.id) return;
  addSpent(app, stored, agent, { ...NOTHING_SPENT, costUsd: cost.costUsd });
  reporter.tell({ spent: usage.unreported ?? [] });
  Object.assign(usage, { unreported: undefined, lastLateCost: cost.id });
  inbox.saveProgress(stored);
  feed.noteChange(stored.seq);
}
