import { expect, test } from "vitest";
import { deliver, hook, numbered } from "../support/receiver.ts";
import { runtime, startRouse } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";
import { recorded } from "../triggers/arrivals/support.ts";

const DAY = 86_400_000;

test.runIf(runtime === "workerd")("a filtered delivery takes under 4 rows over its life", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { when: "payload.wanted" })] });
  await deliver(rouse, "makes the tables", { wanted: false });
  await recorded(rouse, 1);
  // Enough that the rows of the days themselves count for little.
  const count = 60;
  const filtered = await spent(rouse, async () => {
    for (const text of numbered(count)) await deliver(rouse, text, { wanted: false });
    await recorded(rouse, count + 1);
    await rouse.advance(9 * DAY);
  });
  console.info(`a filtered delivery: ${filtered.rowsWritten / count} rows written`);
  expect(filtered.rowsWritten).toBeGreaterThan(count * 2);
  expect(filtered.rowsWritten).toBeLessThan(count * 4);
});
