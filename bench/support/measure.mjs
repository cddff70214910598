import { cpus } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

/** The wall clock, finer than a millisecond. */
export const now = () => performance.timeOrigin + performance.now();

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

export async function timed(work) {
  const start = now();
  await work();
  return now() - start;
}

/** Runs `measure` again and again, one at a time, and gives the results. */
export async function repeat(times, measure) {
  const results = [];
  for (let index = 0; index < times; index++) results.push(await measure(index));
  return results;
}

export async function until(condition, timeoutMs = 60_000) {
  const deadline = Date.now() + timeoutMs;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`gave up waiting for ${condition}`);
    await sleep(5);
  }
}

/** Waits, for five seconds at most, until the machine's processors are nearly idle. */
export async function untilQuiet() {
  const busyMs = () => cpus().reduce((sum, { times }) => sum + times.user + times.sys, 0);
  for (let looks = 0; looks < 25; looks++) {
    const before = busyMs();
    await sleep(200);
    if (busyMs() - before <= 40) return;
  }
}

/** How long after its due time each cron run reached a channel. The run's id ends in that time. */
export const cronDelays = (calls) =>
  calls.filter(({ body }) => body.id.startsWith("cron:")).map(({ at, body }) => at - dueTime(body));

export const dueTime = ({ id }) => Number(id.split(":").at(-1));
