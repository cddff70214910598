import { expect, test } from "vitest";
import { deliver, hook, numbered } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";
import { recorded } from "../arrivals/support.ts";

const filler = Object.fromEntries(numbered(100, "field").map((name) => [name, "x".repeat(40)]));

async function fill(rouse, count) {
  for (let start = 0; start < count; start += 25) {
    const batch = numbered(25, `m${start}-`);
    await Promise.all(batch.map((text, at) => deliver(rouse, text, { filler, env: at < 5 ? "prod" : "staging" })));
  }
  await recorded(rouse, count);
  await rouse.advance(0);
}

const mute = { trigger: "webhook:in", when: 'payload.env == "staging"', dryRun: true };

test("a preview goes through 5,000 arrivals within an object's limits", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { replyTo: [], digest: "1d" })] }, { alone: true });
  await fill(rouse, 5000);
  const [started, memory] = [Date.now(), rouse.peakMemory()];
  expect(await rouse.api("POST", "/api/mutes", mute)).toMatchObject({ matched: 4000, total: 5000, days: 7 });
  console.info(`a preview: ${Date.now() - started} ms; peak memory from ${memory} to ${rouse.peakMemory()} MB`);
}, 600_000);
