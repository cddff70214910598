import { expect, test } from "vitest";
import { simulateActing } from "./acting.ts";
import { simulate } from "./scenario.ts";
import { testSeeds } from "./seeds.ts";

testSeeds(2);

test("a seed replays exactly", async () => {
  const trace = async (seed) => {
    const { calls, messages, events } = await simulate(seed);
    return { calls: calls.map(({ life, ...call }) => call), messages, events };
  };
  const first = await trace(3);
  expect(await trace(3)).toEqual(first);
  expect(await simulateActing(3)).toEqual(await simulateActing(3));
  expect(await trace(4)).not.toEqual(first);
});

test("the turns that act do write, ask and get cut off", async () => {
  const calls = [];
  for (const seed of [0, 1, 3, 4, 5, 6])
    calls.push(...(await simulateActing(seed)).messages.flatMap(({ steps }) => steps.flatMap(({ calls }) => calls)));
  const outcomes = calls.map(({ approval, result }) => approval?.decision.outcome ?? result);
  expect(outcomes).toEqual(expect.arrayContaining(["approved", "denied", "ok", expect.stringContaining("cut off")]));
});
