import { test } from "vitest";
import { checkActing, simulateActing } from "./acting.ts";
import { checkChatting, simulateChatting } from "./chatting.ts";
import { checkPromises } from "./promises.ts";
import { simulate } from "./scenario.ts";

/** Small enough that a batch ends well within a test's time on a busy machine. */
const BATCH = 5;

/** Tests the first `count` seeds, unless `SEEDS` gives another count or `SEED` a single one. */
export function testSeeds(count: number) {
  const { SEED, SEEDS = count } = process.env;
  const seeds = SEED ? [Number(SEED)] : [...Array(Number(SEEDS)).keys()];
  const batches = seeds
    .filter((_, index) => index % BATCH === 0)
    .map((first) => [first, seeds.slice(seeds.indexOf(first)).slice(0, BATCH)]);

  const inEachBatch = (title, check) =>
    test.each(batches)(`${title}, from seed %i`, async (_, batch) => {
      for (const seed of batch) {
        try {
          await check(seed);
        } catch (error) {
          error.message = `replay with SEED=${seed}: ${error.message}`;
          throw error;
        }
      }
    });

  inEachBatch("the promises hold under faults", async (seed) => {
    checkPromises(await simulate(seed));
    checkActing(await simulateActing(seed));
  });
  inEachBatch("the owner gets a reply or a reason under faults", async (seed) =>
    checkChatting(await simulateChatting(seed)),
  );
}
