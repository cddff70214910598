import { expect, test } from "vitest";
import { runtime, startRouse } from "../support/rouse.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const hourly = { id: "hourly", schedule: "0 * * * *", message: "Check." };

/** Half an hour before `hourly` is due. */
async function start(config) {
  const rouse = await startRouse(config, { now: "2031-01-01T07:30:00Z" });
  await rouse.tick();
  return rouse;
}

test.skipIf(runtime === "deno")("an idle tick writes nothing, and reads as much for 1,000 jobs as for 10", async () => {
  const costs = [];
  for (const length of [10, 1000]) {
    const rouse = await start({ cron: Array.from({ length }, (_, index) => ({ ...hourly, id: `job-${index}` })) });
    // An idle object is dropped from memory between ticks, so each one starts it anew.
    await rouse.restart();
    await rouse.tick();
    costs.push({ ...(await rouse.usage()).Scheduler, awakeMs: undefined });
  }
  expect(costs[1]).toEqual(costs[0]);
  expect(costs[0].rowsWritten).toBe(0);
  expect(costs[0].rowsRead).toBeLessThan(10);
});

test.skipIf(runtime === "deno")("a run writes its job, the job's place in the index, and the alarm", async () => {
  const rouse = await start({ cron: [hourly] });
  const written = async () => (await rouse.usage()).Scheduler.rowsWritten;
  await rouse.advance(30 * MINUTE);
  await rouse.tick();
  const before = await written();
  for (let hour = 0; hour < 3; hour++) {
    await rouse.advance(HOUR);
    await rouse.tick();
  }
  expect(await rouse.messages("cron:hourly")).toHaveLength(4);
  expect((await written()) - before).toBeLessThanOrEqual(3 * 3);
});
