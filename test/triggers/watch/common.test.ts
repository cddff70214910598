import { expect, test } from "vitest";
import { scriptedModel } from "../../stand-ins/model.ts";
import { receiver } from "../../support/receiver.ts";
import { until } from "../../support/rouse.ts";
import { backtest, recorded } from "../arrivals/support.ts";
import { MINUTE, problemsOf, titled, watching } from "./support.ts";

const replay = (rouse, { id }, body = {}) => rouse.api("POST", `/api/arrivals/${id}/replay`, body);

test("what a watch finds is filtered, ruled, recorded, backtested and replayed as any arrival is", async () => {
  const rules = [
    { when: "item.title == 'urgent' && now.hour == 17", sessionId: "main", messageTemplate: "Now: {item.link}" },
    { messageTemplate: "{item.title}" },
  ];
  const { rouse, show, texts, config } = await watching(
    {
      news: { type: "feed", when: "item.title != 'advert'", rules },
      price: { type: "json", select: "price", when: "change.after < 30.0", messageTemplate: "{change.after}" },
    },
    { timezone: "Asia/Tokyo" },
    { now: "2030-01-01T08:10:00Z" },
  );
  await show("news", titled(), titled("plain", "advert", "urgent"));
  await show("price", { price: 40 }, { price: 35 });
  expect([await texts("news"), await texts("price")]).toEqual([["plain"], []]);
  expect(await rouse.messages("main")).toMatchObject([{ text: "Now: https://blog.test/urgent" }]);

  const [urgent, advert, plain] = await recorded(rouse, 3, "trigger=watch:news&payload=true");
  const [change] = await recorded(rouse, 1, "trigger=watch:price&payload=true");
  expect([plain, advert, urgent, change]).toMatchObject([
    { outcome: "accepted", sessionId: "watch:news", payload: { title: "plain" } },
    { outcome: "filtered", reason: expect.stringContaining("advert"), payload: { title: "advert" } },
    { outcome: "accepted", sessionId: "main" },
    { outcome: "filtered", payload: { before: 40, after: 35 } },
  ]);

  expect(await backtest(rouse, config)).toMatchObject({ arrivals: 4, changes: [], unjudged: [] });
  const wider = { ...config, watches: config.watches.map((entry) => ({ ...entry, when: undefined })) };
  const { changes } = await backtest(rouse, wider);
  expect(changes.map(({ after }) => after.text).sort()).toEqual(["35", "advert"]);

  expect(await replay(rouse, advert)).toMatchObject({ status: "filtered" });
  await rouse.restart({ config: wider });
  for (const arrival of [advert, plain, change]) await replay(rouse, arrival);
  expect([await texts("news"), await texts("price")]).toEqual([["plain", "advert", "plain"], ["35"]]);
});

test("the rest of a flood is one message for each rule, and what is filtered of it can be replayed", async () => {
  const rules = [
    { when: "item.title.startsWith('red')", sessionId: "red", messageTemplate: "{item.title}" },
    { when: "item.title.startsWith('blue')" },
  ];
  const { rouse, show, texts, config } = await watching({ flood: { type: "feed", rules } });
  const first = Array.from({ length: 100 }, (_, at) => `grey${at}`);
  await show("flood", titled(), titled(...first, "red1", "blue1", "green1", "red2", "green2"));
  const list = (...titles) => titles.map((title) => `- ${title} https://blog.test/${title}`).join("\n");
  expect(await rouse.messages("red")).toMatchObject([{ text: `flood has 2 more new items:\n${list("red1", "red2")}` }]);

  const green = (await recorded(rouse, 104, "payload=true")).find(({ payload }) => payload.title === "green1");
  expect(await backtest(rouse, config)).toMatchObject({ arrivals: 104, changes: [] });
  await replay(rouse, green, { force: true });
  expect(await texts("flood")).toEqual([
    `flood has 1 more new item:\n${list("blue1")}`,
    "New in flood: green1\nhttps://blog.test/green1",
  ]);
});

test("a watch's digest is one turn, and its silence is a problem that only a new item ends", async () => {
  const [model, out] = [await scriptedModel(["[SILENT]"]), await receiver()];
  const { rouse, site } = await watching(
    { news: { type: "feed", digest: "2m", expectEvery: "40m" } },
    { agents: [model.agent], channels: [out.channel] },
  );
  site.pages.news = titled("old");
  await rouse.tick();
  await rouse.advance(0);
  await rouse.advance(30 * MINUTE);
  expect(await problemsOf(rouse)).toEqual([]);
  // Checks that work, and find nothing, do not end it.
  for (let checks = 0; checks < 2; checks++) await rouse.advance(15 * MINUTE);
  await until(() => out.texts.length > 0);
  expect(await problemsOf(rouse)).toMatchObject([{ subject: "watch:news", cause: expect.stringContaining("40m") }]);
  expect([out.texts, model.calls]).toEqual([[expect.stringContaining('watch "news" has gone quiet')], []]);

  site.pages.news = titled("old", "first", "second");
  await rouse.advance(15 * MINUTE);
  await until(async () => (await problemsOf(rouse)).length === 0);
  await rouse.advance(2 * MINUTE);
  await rouse.ended("watch:news", 2);
  expect(model.calls.map((call) => JSON.stringify(call))).toEqual([expect.stringMatching(/first.*second/)]);
});
