import { RouseError } from "../../lib/errors.ts";

export type Spend = (amount?: number) => void;

/** Counts work, and throws past the limit. A timeout cannot do that: a Worker's clock stands still while code runs. */
export function budget(limit: number, cause: string, fix?: string): Spend {
  let left = limit;
  return (amount = 1) => {
    left -= amount;
    if (left < 0) throw new RouseError("too_complex", cause, { fix });
  };
}
