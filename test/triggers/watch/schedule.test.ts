import { expect, test } from "vitest";
import { post, rss } from "../../stand-ins/site.ts";
import { gate, receiver, status } from "../../support/receiver.ts";
import { runtime, until } from "../../support/rouse.ts";
import { spent } from "../../support/usage.ts";
import { MINUTE, problemsOf, watching } from "./support.ts";

test("watches check by their own alarms, cheaply, and a slow site delays no other", async () => {
  const ids = ["slow", "a", "b", "c", "d"];
  const { site, rouse, texts, config } = await watching(Object.fromEntries(ids.map((id) => [id, { type: "feed" }])));
  const held = gate();
  for (const id of ids) site.pages[id] = rss([post(1)]);
  site.pages.slow = () => held.opened.then(() => new Response(rss([post(1)])));
  const hanging = ["Mailbox poller:watch:slow"];
  await rouse.tick();
  await rouse.advance(0, { hanging });
  site.pages.a = rss([post(2), post(1)]);
  await rouse.advance(15 * MINUTE, { hanging });
  expect(await texts("a")).toHaveLength(1);
  held.open();
  await rouse.advance(0);

  const { Mailbox: before } = await rouse.usage();
  await rouse.tick();
  expect((await rouse.usage()).Mailbox).toMatchObject({
    requests: before.requests + 1,
    rowsWritten: before.rowsWritten,
  });
  site.asked.length = 0;
  const { rowsWritten } = await spent(rouse, () => rouse.advance(15 * MINUTE));
  expect(site.asked.map(({ name }) => name).sort()).toEqual(ids.toSorted());
  expect(site.asked.filter(({ isUnchanged }) => isUnchanged)).toHaveLength(4);
  if (runtime === "workerd") expect(rowsWritten).toBeLessThanOrEqual(5 * ids.length);

  // Lost alarms are replaced, and what a check found outlasts a session that is down, and a restart.
  await rouse.faults({ alarms: "lost" });
  await rouse.advance(30 * MINUTE);
  await rouse.faults({ storage: "Session" });
  site.pages.b = rss([post(3)]);
  await rouse.tick();
  await until(async () => (await problemsOf(rouse)).some(({ subject }) => subject === "watch:b"));
  await rouse.faults({});
  site.pages.b = rss([]);
  site.pages.elsewhere = rss([post(4)]);
  config.watches[3].url = `${site.url}/elsewhere`;
  await rouse.restart({ config });
  await rouse.tick();
  await rouse.advance(5 * MINUTE);
  expect([await texts("b"), await problemsOf(rouse)]).toEqual([[expect.stringContaining("Post 3")], []]);
  // A new address only sets a new baseline.
  expect([site.askedFor("elsewhere").length, await texts("c")]).toEqual([1, []]);
});

test("a watch waits as long as a site asks, backs off, and alerts when a failure lasts", async () => {
  const out = await receiver();
  const names = ["down", "busy", "spent", "paced", "dated"];
  const entries = Object.fromEntries(names.map((id) => [id, { type: "feed", every: "5m" }]));
  const { site, rouse, show } = await watching(entries, { channels: [out.channel] });
  const reset = String(Math.round((await rouse.now()) / 1000) + 3600);
  await show("down", rss([]), () => status(404));
  await show("busy", rss([]), () => status(429, { "retry-after": "3600" }));
  await show("spent", rss([]), () => status(403, { "x-ratelimit-remaining": "0", "x-ratelimit-reset": reset }));
  await show("paced", () => new Response(rss([]), { headers: { "x-poll-interval": "3600" } }));
  const dated = (code, date) => () =>
    new Response(code === 200 ? rss([]) : null, { status: code, headers: { "last-modified": date } });
  const dates = ["Mon, 01 Jan 2024 00:00:00 GMT", "Tue, 02 Jan 2024 00:00:00 GMT"];
  await show("dated", dated(200, dates[0]), dated(304, dates[1]), dated(304, dates[1]));
  expect(site.askedFor("dated").map(({ headers }) => headers["if-modified-since"])).toEqual([undefined, ...dates]);
  await rouse.advance(0);
  expect(await problemsOf(rouse)).toEqual([]);

  site.asked.length = 0;
  const counts = () => names.slice(0, 4).map((id) => site.askedFor(id).length);
  for (let step = 0; step < 8; step++) await rouse.advance(5 * MINUTE);
  expect(counts()).toEqual([3, 0, 0, 0]);
  expect(out.texts).toEqual([expect.stringMatching(/watch "down" is unavailable.*HTTP 404/s)]);
  expect((await rouse.api("GET", "/api/status")).triggers[0]).toMatchObject({
    kind: "watch",
    detail: "feed, every 5m",
    state: "failing",
  });

  for (const id of names) site.pages[id] = rss([]);
  await rouse.advance(40 * MINUTE);
  expect(counts()).toEqual([4, 1, 1, 1]);
  await until(() => out.texts.at(-1).includes('watch "down" has recovered'));
});

test("a watch whose object fails hides no other, and costs them no request", async () => {
  const { site, rouse } = await watching(Object.fromEntries(["a", "b", "c"].map((id) => [id, { type: "feed" }])));
  site.pages.a = site.pages.b = site.pages.c = rss([]);
  await rouse.faults({ storage: "Mailbox poller:watch:a" });
  await rouse.tick();
  await rouse.advance(0);
  expect((await rouse.api("GET", "/api/watches")).watches).toMatchObject([
    { error: expect.any(String) },
    { lastCheck: expect.any(String) },
    { lastCheck: expect.any(String) },
  ]);

  await rouse.faults({});
  const { Mailbox: before } = await rouse.usage();
  await rouse.tick();
  await rouse.advance(0);
  // The round, its call of the one that it missed, and that one's alarm.
  expect((await rouse.usage()).Mailbox.requests - before.requests).toBe(3);
  expect(site.askedFor("a")).toHaveLength(1);
});
