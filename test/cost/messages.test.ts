import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, numbered, receiver } from "../support/receiver.ts";
import { runtime, startRouse, until } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";

const MINUTE = 60_000;
const DAY = 86_400_000;
const COUNT = 40;

async function round(rouse) {
  for (let minute = 0; minute < 15; minute++) {
    await rouse.advance(MINUTE);
    await rouse.tick();
  }
}

// Only workerd reports the rows that Cloudflare bills.
describe.runIf(runtime === "workerd")("what Cloudflare bills", () => {
  // A real model is slow enough for the session to tell the bus that it has an unfinished message.
  test("a message takes at most 40 rows written and 12 object requests, deletion included", async () => {
    const model = await scriptedModel(() => sleep(400, "ok"));
    const out = await receiver();
    // At this minute the bus's round visits no unused session, whose tables would be counted too.
    const rouse = await startRouse(
      { agents: [model.agent], channels: [out.channel], webhooks: [hook()] },
      { now: "2030-01-01T08:10:00Z" },
    );
    // One at a time, so that no two share an alarm or a report.
    const live = async (texts) => {
      for (const text of texts) {
        const sent = out.texts.length;
        await deliver(rouse, text);
        await until(() => out.texts.length > sent);
        await rouse.advance(0);
      }
    };
    await rouse.tick();
    await live(["makes the tables"]);
    const life = await spent(rouse, () => live(numbered(COUNT)));
    await rouse.advance(7 * DAY);
    const deletion = await spent(rouse, () => round(rouse));
    expect(await rouse.messages("webhook:in")).toEqual([]);
    expect((await rouse.api("GET", "/api/events")).events).toEqual([]);
    const rows = (life.rowsWritten + deletion.rowsWritten) / COUNT;
    console.info(
      `a message: ${rows} rows written, ${life.rowsRead / COUNT} read, ${life.requests / COUNT} object requests`,
    );
    expect(rows).toBeLessThanOrEqual(40);
    expect(life.requests / COUNT).toBeLessThanOrEqual(12);
  });

  test("an idle tick writes nothing", async () => {
    const rouse = await startRouse({ webhooks: [hook()], cron: [{ id: "far", at: "2099-01-01", message: "hello" }] });
    await deliver(rouse, "m0");
    await rouse.ended("webhook:in");
    // The first visit to each session makes its tables.
    for (let quarter = 0; quarter < 4; quarter++) await round(rouse);
    const idle = await spent(rouse, () => round(rouse));
    expect(idle.rowsWritten).toBe(0);
    expect(idle.requests).toBeLessThanOrEqual(50);
  });
});
