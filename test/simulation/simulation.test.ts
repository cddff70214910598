import { expect, test } from "vitest";
import { simulate } from "./scenario.ts";
import { testSeeds } from "./seeds.ts";

testSeeds(20);

test("a seed replays exactly", async () => {
  const trace = async (seed) => {
    const { calls, messages, events } = await simulate(seed);
    return { calls: calls.map(({ life, ...call }) => call), messages, events };
  };
  const first = await trace(3);
  expect(await trace(3)).toEqual(first);
  expect(await trace(4)).not.toEqual(first);
});
