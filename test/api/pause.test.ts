import { expect, test } from "vitest";
import { HOUR, MINUTE } from "../../src/lib/time.ts";
import { startMailbox } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { post, rss, webSite } from "../stand-ins/site.ts";
import { deliver, gate, hook, numbered, receiver, status } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

test("a turn under way ends and its reply waits, and so do the turns that slept at its gate", async () => {
  const held = gate();
  const [model, out] = [await scriptedModel(() => held.opened.then(() => "ok")), await receiver()];
  const rouse = await startRouse({
    agents: [{ ...model.agent, concurrency: 1 }],
    channels: [out.channel],
    webhooks: [hook("in", { sessionId: "s:{payload.text}" })],
  });
  for (const text of numbered(3)) await deliver(rouse, text);
  await until(() => model.calls.length === 1);
  await rouse.api("POST", "/api/pause");
  held.open();
  await rouse.advance(HOUR);
  expect([model.calls.length, out.texts]).toEqual([1, []]);
  await rouse.api("POST", "/api/resume");
  await until(() => out.texts.length === 3);
  expect(model.calls).toHaveLength(3);
});

test("no watch or mailbox is asked during a pause, and both catch up after it", async () => {
  const site = await webSite({ feed: rss([post(1)]) });
  const { google, rouse, poll } = await startMailbox(
    {},
    { config: { watches: [{ id: "blog", type: "feed", url: `${site.url}/feed`, every: "1h" }] } },
  );
  await until(() => site.asked.length === 1);
  await rouse.advance(0);
  await rouse.api("POST", "/api/pause");
  const asked = google.count("history");
  google.receive();
  site.pages.feed = rss([post(2), post(1)]);
  for (const wait of [MINUTE, 2 * HOUR]) await poll(wait);
  await expect(rouse.api("POST", "/api/watches/blog/check")).rejects.toThrow("Rouse is paused");
  expect([site.asked.length, google.count("history")]).toEqual([1, asked]);
  await rouse.api("POST", "/api/resume");
  await poll();
  expect(await Promise.all([rouse.ended("watch:blog"), rouse.ended("gmail:inbox")])).toMatchObject([
    [{ status: "done" }],
    [{ status: "done" }],
  ]);
});

test("a session that cannot be told makes the command fail, and is told once it can be", async () => {
  const out = await receiver("out", () => status(200));
  const rouse = await startRouse({ channels: [out.channel], webhooks: [hook()] });
  await deliver(rouse, "before");
  await rouse.ended("webhook:in");
  await rouse.advance(0);
  await rouse.faults({ storage: "Session webhook:in" });
  expect(await rouse.cli(["pause"])).toMatchObject({ code: 1, stderr: expect.stringContaining("have not heard") });
  await rouse.faults({});
  await rouse.advance(10 * MINUTE);
  await deliver(rouse, "during");
  await rouse.advance(MINUTE);
  expect(out.posts).toHaveLength(1);
});
