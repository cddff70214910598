import type { RouseError } from "../lib/errors.ts";
import type { Store } from "../platform/store.ts";
import { backoffMs } from "./retry.ts";

interface Waiting {
  failures: number;
  due: number;
}

/** Stored backoff for work that is retried indefinitely, such as a report to the bus. */
export class Backoff {
  constructor(
    private readonly store: Store,
    private readonly key: string,
  ) {}

  /** When to try again. Unset when nothing is left to do. */
  due(): number | undefined {
    return this.store.get<Waiting>(this.key)?.due;
  }

  failed(error?: RouseError): void {
    const failures = (this.store.get<Waiting>(this.key)?.failures ?? 0) + 1;
    this.store.set(this.key, { failures, due: Date.now() + backoffMs(failures, error) });
  }

  /** Call after a success that leaves more work to do at once. */
  goOn(): void {
    this.store.set(this.key, { failures: 0, due: 0 });
  }

  clear(): void {
    this.store.set(this.key, undefined);
  }
}
