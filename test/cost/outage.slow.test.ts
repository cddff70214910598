import { expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliverAll, hook, numbered, status } from "../support/receiver.ts";
import { runtime, startRouse, until } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";

const SLOW = 240_000;
const each = hook("in", { sessionId: "s:{payload.text}" });
const waiting = async (rouse) => (await rouse.api("GET", "/api/status")).problems[0]?.waiting;

test.runIf(runtime === "workerd")(
  "a day's outage with 500 sessions waiting writes under 10,000 rows",
  async () => {
    const model = await scriptedModel(() => status(503));
    const rouse = await startRouse({ agents: [model.agent], webhooks: [each] });
    await deliverAll(rouse, numbered(500));
    await until(async () => (await waiting(rouse)) === 500, SLOW);
    await rouse.advance(0);
    const { rowsWritten, rowsRead, requests } = await spent(rouse, async () => {
      for (let minutes = 0; minutes < 24 * 60; minutes += 2.5) await rouse.advance(150_000);
    });
    console.info(
      `a day's outage: ${model.calls.length} tries, ${rowsWritten} rows written, ${rowsRead} read, ${requests} requests`,
    );
    expect(model.calls.length).toBeGreaterThan(280);
    expect(rowsWritten).toBeLessThan(10_000);
  },
  2 * SLOW,
);
