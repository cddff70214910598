import { expect, test } from "vitest";
import { deliver, hook, numbered } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";
import { recorded, runBacktest } from "./support.ts";

const HOUR = 3_600_000;

test("past its daily cap a trigger's filtered arrivals are only counted, and other triggers' are still kept", async () => {
  const webhooks = ["noisy", "large", "in"].map((id) => hook(id, { when: "false" }));
  const rouse = await startRouse({ webhooks }, { now: "2030-01-01T01:10:00Z" });
  for (let round = 0; round < 41; round++)
    await Promise.all(numbered(50).map((text) => deliver(rouse, text, { to: "noisy" })));
  for (const text of numbered(35)) await deliver(rouse, text, { to: "large", large: "x".repeat(900_000) });
  await deliver(rouse, "quiet");
  const countsOf = async (id, total) =>
    (await recorded(rouse, total, `trigger=webhook:${id}`)).map(({ count }) => count);
  expect(await countsOf("noisy", 2050)).toEqual([50, ...Array(2000).fill(undefined)]);
  expect(await countsOf("large", 35)).toEqual([4, ...Array(31).fill(undefined)]);
  expect(await countsOf("in", 1)).toEqual([undefined]);

  await rouse.advance(24 * HOUR);
  await deliver(rouse, "next day", { to: "noisy" });
  expect((await countsOf("noisy", 2051))[0]).toBeUndefined();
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
  const hooks = numbered(5, "h");
  const config = (when) => ({ webhooks: hooks.map((id) => hook(id, { when, messageTemplate: "{payload.large}" })) });
  const rouse = await startRouse(config("false"));
  for (const [at, text] of numbered(150).entries())
    await deliver(rouse, text, { to: hooks[at % 5], large: text.padEnd(900_000, "x") });
  await recorded(rouse, 150);
  const limited = {
    ...rouse,
    cli: (args, given) => rouse.cli(args, { ...given, env: { NODE_OPTIONS: "--max-old-space-size=64" } }),
  };
  expect((await runBacktest(limited, config("true"))).stdout).toContain(
    "150 arrivals of the last 7d: 150 would differ",
  );
});
