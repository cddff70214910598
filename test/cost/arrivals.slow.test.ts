import { expect, test } from "vitest";
import { deliver, hook, numbered } from "../support/receiver.ts";
import { runtime, startRouse } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";
import { arrivals, recorded } from "../triggers/arrivals/support.ts";

const HOUR = 3_600_000;

test.runIf(runtime === "workerd")(
  "50,000 filtered deliveries in a day take at most 45,000 rows, deletion included",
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
    expect(rowsWritten).toBeLessThanOrEqual(45_000);
  },
  900_000,
);
