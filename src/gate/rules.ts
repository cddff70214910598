import { agentList, concurrencyOf } from "../agents/index.ts";
import { entriesOf } from "../config/file.ts";
import type { Config } from "../config/load.ts";
import { checksum } from "../lib/text.ts";
import { nextMidnight } from "../lib/zone.ts";
import type { Ticket } from "../types/gate.ts";
import type { Problem } from "../types/problem.ts";
import { Budget } from "./budget.ts";
import { isProbing, mayTryEarly } from "./outage.ts";
import type { GateState } from "./state.ts";
import type { Waiters } from "./waiters.ts";
import { RANKS, rankOf } from "./waiters.ts";

/** How many of the callers that waited for a channel send at once. */
const CHANNEL_PLACES = 8;
const WOKEN_AT_ONCE = 50;

/** The callers to wake: those given a place, one to probe an outage, and those to notify of a problem. */
export interface Wakes {
  placed: string[];
  probe?: string;
  toNotify: string[];
}

/** Decides who may call an agent or channel, and when. It changes no state. */
export class Rules {
  /** Only an agent has one. */
  readonly budget: Budget | undefined;
  readonly hasFallback: boolean;
  /** Changes with the entry, and with the secrets in it. */
  readonly settings: string;
  readonly #places: number;

  constructor(
    private readonly config: Config,
    subject: string,
    private readonly waiters: Waiters,
  ) {
    const [kind, id = ""] = subject.split(":");
    const agent = kind === "agent" ? entriesOf(config, agentList).find((entry) => entry.id === id) : undefined;
    this.budget = kind === "agent" ? new Budget(config, id, agent) : undefined;
    this.hasFallback = [agent?.fallback ?? []].flat().length > 0;
    this.settings = checksum(JSON.stringify([agent ?? config.channels.find((entry) => entry.id === id)]));
    this.#places = agent ? concurrencyOf(agent) : CHANNEL_PLACES;
  }

  /** Whether a caller that holds no place may go now. */
  mayGo(state: GateState, ticket: Ticket): boolean {
    const { outage } = state;
    if (outage) {
      const isNext = this.#nextToTry(state) ?? ticket.caller;
      const isDue = Date.now() >= outage.until && (isNext === ticket.caller || !ticket.hasFailed);
      return !isProbing(state) && (isDue || mayTryEarly(outage, ticket)) && this.#room(state, ticket) > 0;
    }
    const room = Math.min(this.#room(state, ticket), WOKEN_AT_ONCE);
    const own = rankOf(ticket);
    const ahead = this.#openRanks(state)
      .filter((rank) => rank <= own)
      .flatMap((rank) => this.#unplaced(state, rank, room + 1, rank === own ? ticket.since : undefined));
    return ahead.filter((caller) => caller !== ticket.caller).length < room;
  }

  problemFor(state: GateState, who: Pick<Ticket, "isUrgent" | "isCounted">): Problem | undefined {
    return this.budget?.problemFor(state, who) ?? state.outage?.problem;
  }

  wakes(state: GateState): Wakes {
    const { outage } = state;
    const toNotify = RANKS.flatMap((who, rank) =>
      this.problemFor(state, who) ? this.waiters.unnotified(rank, WOKEN_AT_ONCE) : [],
    );
    const placed: string[] = [];
    for (const rank of outage ? [] : this.#openRanks(state)) {
      const room = Math.min(this.#room(state, RANKS[rank] ?? {}), WOKEN_AT_ONCE) - placed.length;
      placed.push(...this.#unplaced(state, rank, room));
    }
    const isDue = outage && Date.now() >= outage.until && !isProbing(state);
    const hasRoom = Object.keys(state.leases).length === 0 || this.#room(state, {}) > 0;
    return { placed, toNotify, probe: isDue && hasRoom ? this.#nextToTry(state) : undefined };
  }

  /** When the result of `wakes` can next change through time alone. */
  nextChange(state: GateState): number {
    const isSpent = this.#openRanks(state).length < RANKS.length;
    const times = [
      ...Object.values(state.leases).map(({ until }) => until),
      state.outage?.until ?? 0,
      state.pace?.nextAt ?? 0,
      isSpent ? nextMidnight(this.config.timezone, Date.now()) : 0,
    ];
    return Math.min(...times.filter((time) => time > Date.now()));
  }

  #room(state: GateState, who: Pick<Ticket, "isUrgent">): number {
    const taken = Object.keys(state.leases).length;
    if (state.pace) return Date.now() >= state.pace.nextAt && taken === 0 ? 1 : 0;
    return Math.min(this.#places + (who.isUrgent ? 1 : 0), this.budget?.placesFor(state, who) ?? Infinity) - taken;
  }

  /** The ranks that the budget allows. */
  #openRanks(state: GateState): number[] {
    return RANKS.flatMap((who, rank) => (this.budget?.problemFor(state, who) ? [] : rank));
  }

  #nextToTry(state: GateState): string | undefined {
    return this.waiters.nextToTry(this.#openRanks(state));
  }

  /** The oldest callers of a rank that have no reserved place. */
  #unplaced({ leases }: GateState, rank: number, count: number, before?: number): string[] {
    if (count <= 0) return [];
    const kept = Object.values(leases).filter(({ key }) => key === undefined).length;
    const oldest = this.waiters.oldest(rank, count + kept, before);
    return oldest.filter((caller) => !Object.hasOwn(leases, caller)).slice(0, count);
  }
}
