import { expect, test } from "vitest";
import { scriptedModel } from "../../stand-ins/model.ts";
import { deliver, deliverAll, hook, numbered, receiver } from "../../support/receiver.ts";
import { startRouse, until } from "../../support/rouse.ts";
import { spent } from "../../support/usage.ts";

test("a briefing over 2,000 messages keeps to the limits, and says what it left out", {
  timeout: 600_000,
}, async () => {
  const model = await scriptedModel(["ok"]);
  const rouse = await startRouse({
    agents: [model.agent],
    webhooks: ["in", "rare"].map((id) => hook(id, { agent: "relay", replyTo: [], sessionId: "part:{payload.part}" })),
    cron: [{ id: "briefing", at: "2099-01-01", message: "Sum up.", include: ["*"] }],
  });
  await deliver(rouse, "the rare one", { to: "rare", part: 0 });
  const ids = numbered(1999);
  for (let start = 0; start < ids.length; start += 20)
    await Promise.all(
      ids.slice(start, start + 20).map((id, part) => deliver(rouse, `${id} ${"text ".repeat(600)}`, { id, part })),
    );
  await until(async () => (await rouse.api("GET", "/api/stats")).unfinished === 0, 300_000);
  await rouse.advance(0);

  const cost = await spent(rouse, async () => {
    await rouse.api("POST", "/api/cron/briefing/trigger");
    await rouse.ended("cron:briefing");
  });
  console.info(`a briefing over 2,000 messages: ${JSON.stringify(cost)}`);
  const [{ text }] = model.calls;
  const [, leftOut] = /2000 messages have come.* (\d+) did not fit/.exec(text);
  expect(text.match(/⟦outside⟧/g).length + Number(leftOut)).toBe(2000);
  expect(text.length).toBeLessThanOrEqual(100_000);
  expect(text).toContain("the rare one");
  expect(cost.rowsRead).toBeLessThan(10_000);
});

test("a run counts all of 230 messages that wait, and the next run has none of them", {
  timeout: 600_000,
}, async () => {
  const [model, out] = [await scriptedModel(["ok"]), await receiver()];
  const rouse = await startRouse(
    {
      agents: [model.agent],
      channels: [{ ...out.channel, quietHours: "22:00-07:30" }],
      webhooks: [hook("in", { agent: "relay" })],
      cron: [{ id: "briefing", at: "2099-01-01", message: "Sum up.", include: ["*"], replyTo: [] }],
    },
    { now: "2030-01-01T07:00:00Z" },
  );
  await deliverAll(rouse, numbered(230));
  for (const [index, wait] of [0, 3_600_000].entries()) {
    await rouse.advance(wait);
    await rouse.api("POST", "/api/cron/briefing/trigger");
    await rouse.ended("cron:briefing", index + 1);
  }
  expect(model.calls.map(({ text }) => /(\w+) messages have come/.exec(text)[1])).toEqual(["230", "No"]);
});
