// What passes between a test and the instrumented host inside the Worker.
import type { ObjectClass } from "../../src/platform/classes.ts";

export interface Faults {
  kv?: "stale" | "throwing" | "slow" | "unbound";
  /** The next call of this method runs, and then fails as retryable. */
  lostAnswer?: string;
  /** Calls of this method wait until the fault ends. */
  held?: string;
  alarms?: "lost";
  /** Outside requests fail as on Cloudflare: with 524 after 125 s of silence, 525 for TLS, and otherwise 520. */
  edge?: true;
  /** The kind of object whose SQL throws, or one object, as `Session main`. */
  storage?: string;
  /** How many bytes each of these objects, as `Session main`, can store before it has the Free plan's 1 GB. */
  room?: Record<string, number>;
}

/** Set by the harness, which carries it over a restart. */
export interface TestState {
  offset: number;
  /** In the Worker's time, by `[kind, name]`. */
  alarms: Record<string, number>;
  faults: Faults;
  breaches: string[];
}

/** Only workerd counts the rows of SQL statements. */
export type Counts = Record<"requests" | "alarms" | "rowsRead" | "rowsWritten" | "awakeMs", number>;

/** What Cloudflare would bill, in all and for each class of object. */
export type Usage = Counts & Record<ObjectClass, Counts> & Record<"kvReads" | "kvWrites", number>;

/** The objects whose alarm is due or running, each as `Session main`. */
export type Busy = Record<"due" | "running", string[]>;
