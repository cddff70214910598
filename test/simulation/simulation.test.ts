import { expect, test } from "vitest";
import { checkPromises } from "./promises.ts";
import { simulate } from "./scenario.ts";

const { SEED, SEEDS = "500" } = process.env;
const BATCH = 50;
const seeds = SEED ? [Number(SEED)] : [...Array(Number(SEEDS)).keys()];
const batches = seeds
  .filter((_, index) => index % BATCH === 0)
  .map((first) => [first, seeds.slice(seeds.indexOf(first)).slice(0, BATCH)]);

test.each(batches)("the promises hold under faults, from seed %i", async (_, batch) => {
  for (const seed of batch) {
    try {
      checkPromises(await simulate(seed));
    } catch (error) {
      error.message = `replay with SEED=${seed}: ${error.message}`;
      throw error;
    }
  }
});

test("a seed replays exactly", async () => {
  const trace = async (seed) => {
    const { calls, messages, events } = await simulate(seed);
    return { calls: calls.map(({ life, ...call }) => call), messages, events };
  };
  const first = await trace(3);
  expect(await trace(3)).toEqual(first);
  expect(await trace(4)).not.toEqual(first);
});
