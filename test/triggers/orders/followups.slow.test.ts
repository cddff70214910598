import { expect, test } from "vitest";
import { atom, post, webSite } from "../../stand-ins/site.ts";
import { deliver, hook, numbered, receiver } from "../../support/receiver.ts";
import { startRouse, until } from "../../support/rouse.ts";
import { DAY, followUps, HOUR, MINUTE, now, states, waitFor } from "./support.ts";

test("each follow-up ends exactly once, through restarts and a race at its deadline", async () => {
  const out = await receiver();
  // What is filtered is only counted, so the record of arrivals cannot help.
  const webhooks = [hook("in", { when: "!has(payload.drop)", keepFiltered: false, replyTo: [] })];
  const rouse = await startRouse({ channels: [out.channel], webhooks }, { now });
  const racing = numbered(8, "race");
  for (const id of ["accepted", "filtered", "never", "late", ...racing])
    await waitFor(rouse, id, { by: "2030-01-01T09:00" });

  await rouse.restart();
  await Promise.all([deliver(rouse, "accepted"), deliver(rouse, "filtered", { drop: true })]);
  await rouse.restart();
  await until(() => out.texts.length >= 2);
  await rouse.faults({ lostAnswer: "noteMatches" });
  await deliver(rouse, "accepted", { id: "again" });

  await rouse.advance(Date.parse("2030-01-01T09:00Z") - (await rouse.now()) - 300);
  for (const [at, id] of racing.entries()) {
    await deliver(rouse, id, at % 2 ? { drop: true } : {});
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  await deliver(rouse, "late");
  await rouse.restart();
  await rouse.advance(MINUTE);
  await rouse.restart();
  await rouse.advance(HOUR);

  const ended = await states(rouse);
  expect(ended).toMatchObject({ accepted: "met", filtered: "met", never: "missed", late: "missed" });
  for (const { text, timestamp } of await rouse.messages("webhook:in"))
    if (racing.includes(text)) expect(ended[text]).toBe(timestamp <= "2030-01-01T09:00:00.000Z" ? "met" : "missed");
  const words = { met: "What you were waiting for has happened", missed: "This had not happened by Tue 1 Jan, 09:00" };
  const expected = Object.entries(ended).map(([id, state]) => `${words[state]}: ${id}`);
  // A kill in the middle of a send repeats the post under the same id.
  expect([...new Map(out.posts.map(({ id, text }) => [id, text])).values()].sort()).toEqual(expected.sort());
});

test("a follow-up whose arrival may have gone unseen ends as unknown", async () => {
  const out = await receiver();
  const ids = ["in", "large", "refused", "counted", "removed"];
  const webhooks = ids.map((id) =>
    hook(id, { when: "!has(payload.drop)", keepFiltered: id !== "counted", replyTo: [] }),
  );
  const config = { channels: [out.channel], webhooks };
  const rouse = await startRouse(config, { now });
  await deliver(rouse, "earlier", { drop: true });
  await deliver(rouse, "counted", { to: "counted", drop: true });
  expect(await waitFor(rouse, "earlier", { since: "1h" })).toMatchObject({ state: "met" });
  await waitFor(rouse, "counted", { trigger: "webhook:counted", since: "1h" });
  for (const id of ["large", "refused", "removed"]) await waitFor(rouse, id, { trigger: `webhook:${id}` });
  await waitFor(rouse, "throws", { when: "has(payload.level) && payload.level > 3.0" });
  await waitFor(rouse, "misspelt", { when: 'payload.text == "other" && payload.pull.mergd' });
  await waitFor(rouse, "misspeltTop", { when: 'payload.text == "other" && payload.mergd' });
  await waitFor(rouse, "otherKind", { when: 'payload.text == "other" && payload.drop' });
  await waitFor(rouse, "plain", { when: "payload.drop && payload.text == ''" });

  await deliver(rouse, "other", { level: "high", pull: { merged: true } });
  await deliver(rouse, "large", { to: "large", filler: "x".repeat(1_100_000) });
  await deliver(rouse, "other", { to: "refused" });
  await rouse.fetch("/webhook/refused", {
    method: "POST",
    headers: { authorization: "Bearer an-old-secret" },
    body: "{}",
  });
  await until(async () => (await rouse.api("GET", "/api/arrivals?outcome=refused")).arrivals.length > 0);
  await rouse.restart({ config: { ...config, webhooks: webhooks.slice(0, -1) } });
  await rouse.advance(HOUR);
  expect(Object.fromEntries((await followUps(rouse)).map(({ id, state, reason }) => [id, reason ?? state]))).toEqual({
    earlier: "met",
    counted: "some of what arrived was not kept",
    large: "some of what arrived was not kept",
    refused: "a delivery to it was refused",
    removed: "it was switched off or removed",
    throws: "its rule failed on something that arrived",
    misspelt: "its rule failed on something that arrived",
    misspeltTop: "its rule failed on something that arrived",
    otherKind: "missed",
    plain: "missed",
  });

  await waitFor(rouse, "unstored");
  await rouse.faults({ storage: "Session" });
  expect(await deliver(rouse, "unstored")).toMatchObject({ code: 503 });
  await rouse.faults({});
  expect(await states(rouse)).toMatchObject({ unstored: "met" });

  await waitFor(rouse, "unreachable");
  await rouse.faults({ held: "ordersInForce" });
  expect(await deliver(rouse, "other", { drop: true })).toMatchObject({ code: 200, status: "filtered" });
  await rouse.faults({});
  await rouse.advance(HOUR);
  expect(out.texts.at(-1)).toMatch(
    /^Rouse cannot tell whether this happened by .*: unreachable\n.*storage was unavailable/,
  );
  expect(out.texts).toHaveLength(12);
});

test("a follow-up on a watch checks it again at the deadline, and knows of an outage", async () => {
  const [out, site] = await Promise.all([receiver(), webSite({ slow: atom([post(1)]), flaky: atom([post(1)]) })]);
  const watch = (id, every) => ({ id, type: "feed", url: `${site.url}/${id}`, every, replyTo: [] });
  const watches = [watch("slow", "30d"), watch("flaky", "10m")];
  const rouse = await startRouse(
    { channels: [out.channel], watches, events: [{ id: "e", on: "build:*", when: "false" }] },
    { now },
  );
  await rouse.tick();
  await rouse.advance(0);
  await waitFor(rouse, "unpolled", { trigger: "watch:slow", when: 'item.title == "Post 2"' });
  await waitFor(rouse, "absent", { trigger: "watch:slow", when: 'item.title == "Post 3"' });
  await waitFor(rouse, "outage", { trigger: "watch:flaky", when: 'item.title == "Post 2"', by: "20d" });
  await waitFor(rouse, "event", { trigger: "event:e", when: "data.ok" });
  await rouse.api("POST", "/api/events", { name: "build:done", data: { ok: true } });
  await until(() => out.texts.length > 0);

  site.pages.slow = atom([post(2), post(1)]);
  const { flaky } = site.pages;
  delete site.pages.flaky;
  for (const ms of [HOUR, HOUR]) await rouse.advance(ms);
  site.pages.flaky = flaky;
  for (const ms of [HOUR, 6 * DAY]) await rouse.advance(ms);
  expect(await states(rouse)).toEqual({ unpolled: "met", absent: "missed", event: "met", outage: "waiting" });
  await rouse.advance(7 * DAY);
  await rouse.tick();
  await rouse.advance(7 * DAY);
  expect(await followUps(rouse)).toMatchObject([{ state: "unknown", reason: "it was not working for a while" }]);
});

test("a kill just after a filtered event does not make its follow-up missed", async () => {
  const rouse = await startRouse({ events: [{ id: "e", on: "build:*", when: "false" }] }, { now });
  const emit = (name, build) => rouse.api("POST", "/api/events", { name, data: { build } });
  await emit("build:done", 1);
  await rouse.advance(MINUTE);
  for (const build of [1, 2, 3])
    await waitFor(rouse, `b${build}`, { trigger: "event:e", when: `data.build == ${build}` });
  await rouse.advance(MINUTE);
  await emit("deploy:done", 3);
  await rouse.faults({ held: "ordersInForce" });
  await emit("build:done", 2);
  await rouse.restart();
  await rouse.faults({});
  await rouse.advance(HOUR);
  const { b1, b2, b3 } = await states(rouse);
  // A slow kill leaves time to note the gap, which makes the others unknown.
  expect([b1, b2, b3].map((state) => state === "met")).toEqual([false, true, false]);
});
