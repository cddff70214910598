import type { Endings, MessageKey } from "../events/endings.ts";
import type { Log } from "../events/log.ts";
import { DAY } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { Range } from "../types/objects.ts";

/** What one run of a job was told of. A message has its place in the log at its first ending. */
interface Claim {
  run: MessageKey;
  ranges: Range[];
  /** Messages that it was told of before they ended. Whoever has their place in the log leaves them out. */
  early: MessageKey[];
}

interface Covered {
  /** The log is claimed up to here. */
  through: number;
  /** Those of runs that have not ended. */
  claims: Claim[];
  /** What the runs that succeeded were told of early, each with how far the log went by then. */
  told: (MessageKey & { through: number })[];
}

export const keyOf = ({ sessionId, messageId }: MessageKey): string => JSON.stringify([sessionId, messageId]);

/** Shares the log out among a job's runs, so that each message goes to exactly one run that succeeds. */
export class Coverage {
  constructor(
    private readonly store: Store,
    private readonly log: Log,
    private readonly endings: Endings,
  ) {}

  /**
   * Gives a run what is new, and what runs that died or were skipped had. Asking again adds to that.
   * Of the `unfinished`, it gets up to `limit` that no other run has. `taken` has the keys that other runs had early.
   */
  claim(trigger: string, run: MessageKey, unfinished: MessageKey[], limit: number): Claim & { taken: Set<string> } {
    const key = `covered:${trigger}`;
    const covered = this.store.get<Covered>(key) ?? this.#lastDay();
    const withState = (state: string): Claim[] => covered.claims.filter((claim) => this.#stateOf(claim, run) === state);
    const [owed, open, succeeded] = [withState("owed"), withState("open"), withState("succeeded")];

    const through = this.log.lastSeq();
    const ranges = joined([...owed.flatMap(({ ranges }) => ranges), [covered.through + 1, through]]);
    const floor = Math.min(...[...ranges, ...open.flatMap(({ ranges }) => ranges)].map(([first]) => first));
    const inSight = new Set(unfinished.map(keyOf));
    const firstSeq = this.log.firstSeq();
    const newlyTold = succeeded.flatMap(({ early }) => early.map((each) => ({ ...each, through: covered.through })));
    const told = [...covered.told, ...newlyTold].filter((message) => {
      const ending = this.endings.all(message).at(-1);
      // It has none if it still waits, or if that has expired.
      return ending ? ending.seq >= floor : inSight.has(keyOf(message)) || message.through + 1 >= firstSeq;
    });
    const taken = new Set([...told, ...open.flatMap(({ early }) => early)].map(keyOf));

    // One that is neither in sight nor at an end is left to the run that gets its ending.
    const inherited = owed.flatMap(({ early }) => early).filter((message) => this.#hasEnded(message));
    const fresh = unfinished.filter((message) => !taken.has(keyOf(message)) && !this.#hasEnded(message));
    const claim = { run, ranges, early: [...inherited, ...fresh.slice(0, limit)] };
    this.store.set(key, { through, claims: [...open, claim], told } satisfies Covered);
    return { ...claim, taken };
  }

  #lastDay(): Covered {
    return { through: this.log.lastSeqBefore(Date.now() - DAY), claims: [], told: [] };
  }

  #hasEnded(message: MessageKey): boolean {
    return this.endings.all(message).length > 0;
  }

  #stateOf({ run, ranges }: Claim, asking: MessageKey): "owed" | "open" | "succeeded" {
    if (keyOf(run) === keyOf(asking)) return "owed";
    const [latest] = this.endings.all(run);
    // Its ending may have expired, and then so has all that it had.
    if (!latest) return ranges.every(([, last]) => last + 1 < this.log.firstSeq()) ? "succeeded" : "open";
    // The owner has had it, even if another channel refused it.
    if (latest.channels?.length) return "succeeded";
    if (latest.isPast) return "open";
    return latest.status === "dead" || latest.status === "skipped" ? "owed" : "succeeded";
  }
}

/** In order, with neighbours as one. */
function joined(ranges: Range[]): Range[] {
  const result: Range[] = [];
  for (const [first, last] of ranges.toSorted(([a], [b]) => a - b)) {
    const before = result.at(-1);
    if (before?.[1] === first - 1) before[1] = last;
    else result.push([first, last]);
  }
  return result;
}
