import { test } from "vitest";
import { checkActing, simulateActing } from "./acting.ts";
import { checkPromises } from "./promises.ts";
import { simulate } from "./scenario.ts";

const BATCH = 25;

/** Tests the first `count` seeds, unless `SEEDS` gives another count or `SEED` a single one. */
export function testSeeds(count: number) {
  const { SEED, SEEDS = count } = process.env;
  const seeds = SEED ? [Number(SEED)] : [...Array(Number(SEEDS)).keys()];
  const batches = seeds
    .filter((_, index) => index % BATCH === 0)
    .map((first) => [first, seeds.slice(seeds.indexOf(first)).slice(0, BATCH)]);

  test.each(batches)("the promises hold under faults, from seed %i", async (_, batch) => {
    for (const seed of batch) {
      try {
        checkPromises(await simulate(seed));
        checkActing(await simulateActing(seed));
      } catch (error) {
        error.message = `replay with SEED=${seed}: ${error.message}`;
        throw error;
      }
    }
  });
}
