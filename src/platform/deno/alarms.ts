import { MINUTE, SECOND } from "../../lib/time.ts";
import { Store } from "../store.ts";
import { ALARMS_FILE, type Storage } from "./storage.ts";

const TABLES = ["CREATE TABLE alarms (key TEXT PRIMARY KEY, time INTEGER NOT NULL) WITHOUT ROWID"];
const RETRY_MS = 5 * SECOND;
/** Each session may hold a connection or two, and a process often gets only 1,024 file descriptors. */
const MAX_RINGING = 350;

/** Captured before the entry loads, so that timers use the real clock even if `Date.now` is replaced. */
const now = Date.now;

/** One alarm per object, never running twice at once. The stored time may be early, but is never late. */
export class Alarms {
  readonly #storage: Storage;
  readonly #store: Store;
  readonly #ring: (key: string) => Promise<void>;
  readonly #waiting = new Map<string, { time: number; timer: ReturnType<typeof setTimeout> }>();
  readonly #ringing = new Set<string>();
  /** Alarms that are due, and wait for the concurrency limit. */
  readonly #overdue = new Set<string>();

  constructor(storage: Storage, ring: (key: string) => Promise<void>) {
    this.#storage = storage;
    this.#store = new Store(storage.sql(ALARMS_FILE), [TABLES]);
    this.#ring = ring;
    for (const { key, time } of this.#store.all<{ key: string; time: number }>("SELECT * FROM alarms")) {
      this.#wait(key, time);
    }
  }

  get(key: string): number | null {
    return this.#waiting.get(key)?.time ?? null;
  }

  set(key: string, time: number): void {
    const stored = this.#store.first<{ time: number }>("SELECT time FROM alarms WHERE key = ?", key);
    if (!stored || time < stored.time) this.#save(key, time);
    this.#wait(key, time);
  }

  clear(key: string): void {
    this.#stopWaiting(key);
    this.#save(key, undefined);
  }

  #stopWaiting(key: string): void {
    clearTimeout(this.#waiting.get(key)?.timer);
    this.#waiting.delete(key);
    this.#overdue.delete(key);
  }

  #save(key: string, time: number | undefined): void {
    if (time === undefined) this.#store.run("DELETE FROM alarms WHERE key = ?", key);
    else this.#store.run("REPLACE INTO alarms VALUES (?, ?)", key, time);
  }

  #wait(key: string, time: number): void {
    this.#stopWaiting(key);
    // Timers stop while the machine sleeps, so a long wait rechecks the clock.
    const check = () => (now() < time ? this.#wait(key, time) : this.#fire(key));
    this.#waiting.set(key, { time, timer: setTimeout(check, Math.min(Math.max(time - now(), 0), MINUTE)) });
  }

  async #fire(key: string): Promise<void> {
    if (this.#ringing.has(key)) return;
    // Other objects are few, and must not wait behind sessions whose service hangs.
    if (this.#ringing.size >= MAX_RINGING && key.startsWith('["Session"')) return void this.#overdue.add(key);
    this.#stopWaiting(key);
    this.#ringing.add(key);
    const retryAt = await this.#ring(key).catch((error: unknown) => {
      console.error(`rouse: the alarm of ${key} failed: ${error}`);
      return now() + RETRY_MS;
    });
    await this.#storage.durable();
    this.#ringing.delete(key);
    const next = retryAt ?? this.#waiting.get(key)?.time;
    this.#save(key, next);
    if (next !== undefined) this.#wait(key, next);
    const [longestOverdue] = this.#overdue;
    if (longestOverdue) void this.#fire(longestOverdue);
  }
}
