import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { deliver, hook, numbered } from "../../support/receiver.ts";
import { runtime, startRouse, until } from "../../support/rouse.ts";
import { spent } from "../../support/usage.ts";
import { arrivals, recorded, runBacktest } from "./support.ts";

const HOUR = 3_600_000;

test("a storm of filtered events leaves other triggers their share, and is counted in few rows", async () => {
  // Each event is filtered by 20 triggers, which makes a storm of few requests.
  const events = numbered(20, "t").map((id) => ({ id, on: "storm", when: "false" }));
  const rouse = await startRouse(
    { events, webhooks: [hook("in", { when: "false" })] },
    { now: "2030-01-01T01:10:00Z" },
  );
  const summary = async () => (await rouse.api("GET", "/api/arrivals/summary")).triggers;
  const storm = async (count, total) => {
    for (const _ of numbered(count)) await rouse.api("POST", "/api/events", { name: "storm", data: {} });
    await until(async () => (await summary())["event:t19"]?.filtered === total);
  };
  await storm(110, 110);
  const counted = await spent(rouse, () => storm(100, 210));
  // The bus writes some 3 rows for each event itself.
  expect(counted.rowsWritten).toBeLessThan(100 * 4 + 2000 / 20);
  for (const text of numbered(40)) await deliver(rouse, text);
  expect(await recorded(rouse, 40, "trigger=webhook:in")).toHaveLength(40);
  const kept = (await arrivals(rouse)).filter(({ count }) => !count);
  expect(kept.length).toBeGreaterThan(1900);
  expect(kept.length).toBeLessThanOrEqual(2000);

  await rouse.advance(4 * HOUR);
  const totals = await summary();
  const again = await spent(rouse, async () => expect(await summary()).toEqual(totals));
  expect(again.rowsRead).toBeLessThan(120);
  await rouse.advance(24 * HOUR);
  expect(await summary()).toEqual({});
  await storm(1, 1);
  expect((await arrivals(rouse, "trigger=event:t19"))[0].count).toBeUndefined();
});

test("a count that is not saved yet outlasts its object's sleep", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { when: "false" })] });
  const refuse = () => rouse.fetch("/webhook/in", { method: "POST", body: "{}" });
  for (const _ of numbered(5)) await refuse();
  await recorded(rouse, 5);
  // workerd drops an object after 10 idle seconds.
  await sleep(15_000);
  expect(await arrivals(rouse)).toMatchObject([{ count: 5 }]);
  await rouse.advance(HOUR / 6);
  await rouse.tick();
  await rouse.restart();
  expect(await arrivals(rouse)).toMatchObject([{ count: 5 }]);
});

test("a page of payloads holds about 1 MB", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { when: "payload.wanted" })] });
  for (const n of [0, 1, 2, 3, 4]) await deliver(rouse, `m${n}`, { wanted: n % 2 === 0, large: "x".repeat(400_000) });
  expect((await recorded(rouse, 5, "payload=true")).map(({ payload }) => payload.large.length)).toEqual(
    Array(5).fill(400_000),
  );
  expect((await rouse.api("GET", "/api/arrivals?payload=true")).arrivals).toHaveLength(2);
});

test("a backtest holds one page: it decides 135 MB of payloads in a heap of 64", async () => {
  const config = (when) => ({ webhooks: [hook("in", { when, messageTemplate: "{payload.large}" })] });
  const rouse = await startRouse(config("false"));
  for (const text of numbered(150)) await deliver(rouse, text, { large: text.padEnd(900_000, "x") });
  await recorded(rouse, 150);
  const limited = {
    ...rouse,
    cli: (args, given) => rouse.cli(args, { ...given, env: { NODE_OPTIONS: "--max-old-space-size=64" } }),
  };
  expect((await runBacktest(limited, config("true"))).stdout).toContain(
    "150 arrivals of the last 7d: 150 would differ",
  );
});

test.runIf(runtime === "workerd")(
  "50,000 filtered deliveries in a day take at most 10,000 rows, deletion included",
  async () => {
    const hooks = numbered(5, "h");
    const rouse = await startRouse(
      { webhooks: hooks.map((id) => hook(id, { when: "false" })) },
      { now: "2030-01-01T00:00:00Z" },
    );
    const { rowsWritten } = await spent(rouse, async () => {
      for (let round = 0; round < 1000; round++) {
        await Promise.all(numbered(50).map((text, index) => deliver(rouse, text, { to: hooks[index % 5] })));
        await rouse.advance(80_000);
        if (round % 8 === 0) await rouse.tick();
      }
      await recorded(rouse, 50_000);
      await rouse.advance(9 * 24 * HOUR);
    });
    console.info(`50,000 filtered deliveries: ${rowsWritten} rows written`);
    expect(await arrivals(rouse)).toEqual([]);
    expect(rowsWritten).toBeLessThanOrEqual(10_000);
  },
  900_000,
);
