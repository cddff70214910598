import { setTimeout as sleep } from "node:timers/promises";

type Truthy<Value> = Exclude<Value, false | 0 | "" | null | undefined>;

/** Polls until `check` gives something truthy, and returns that. */
export async function until<Value>(check: () => Value | Promise<Value>, timeoutMs = 30_000): Promise<Truthy<Value>> {
  const deadline = Date.now() + timeoutMs;
  for (let pause = 10; Date.now() < deadline; pause = Math.min(pause * 1.5, 200)) {
    const value = await check();
    if (value) return value as Truthy<Value>;
    await sleep(pause);
  }
  throw new Error(`gave up waiting for ${check}`);
}
