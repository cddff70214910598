import { expect, test } from "vitest";
import { Prices } from "../../../src/triggers/backtest/prices.ts";
import { scriptedModel } from "../../stand-ins/model.ts";
import { deliver, hook, numbered } from "../../support/receiver.ts";
import { startRouse, until } from "../../support/rouse.ts";
import { watching } from "../watch/support.ts";
import { backtest, recorded, runBacktest } from "./support.ts";

test("a backtest tells turns and cost, with a digest as one turn, and what it could not judge", async () => {
  const model = await scriptedModel(["ok"]);
  const agents = [{ ...model.agent, price: { input: 10_000, output: 10_000 } }];
  const config = (more) => ({ agents, webhooks: [hook("in", { when: "!has(payload.large)", ...more })] });
  const rouse = await startRouse(config({}));
  for (const text of numbered(4)) await deliver(rouse, text);
  await deliver(rouse, "large", { large: "x".repeat(1_100_000) });
  await recorded(rouse, 5);
  await until(async () => (await rouse.api("GET", "/api/usage")).usage[0]?.turns === 4);
  const { stdout } = await runBacktest(rouse, config({ digest: "1h", when: "payload.text != 'm0'" }));
  expect(stdout).toContain("would wake the agent 1 time, not 4; about $0.15 a day, not $0.60.");
  expect(stdout).toContain("Not judged: 1 of webhook:in: the payload was not kept");
  expect(stdout).toContain("outcome: accepted → filtered (`payload.text != 'm0'` is false)");
  expect(model.calls).toHaveLength(4);
  expect((await runBacktest(rouse, config({}), "--trigger", "in")).stderr).toContain("name one of: webhook:in");
});

test("a backtest does not judge what was heard with other settings", async () => {
  const { rouse, show, config } = await watching({ shop: { type: "page" } });
  await show("shop", "<p>Tea</p><time>1</time>", "<p>Tea</p><time>2</time>");
  await recorded(rouse, 1);
  const changed = (more) => ({ ...config, watches: [{ ...config.watches[0], ...more }] });
  expect(await backtest(rouse, changed({ every: "1h" }))).toMatchObject({ arrivals: 1, unjudged: [] });
  const { stdout } = await runBacktest(rouse, changed({ ignore: "time", select: "p" }));
  expect(stdout).toContain("No arrival of the last 7d could be judged.");
  expect(stdout).toMatch(/Not judged: 1 of watch:shop: it was heard with another `select` and `ignore`/);
});

test("a new price keeps the share of tokens that was cached", () => {
  const price = { input: 3, output: 15 };
  const tokens = { tokens: 101_000, inputTokens: 100_000, outputTokens: 1000 };
  // 95,000 tokens were read from the cache, at a tenth of the price.
  const row = { key: "webhook:in", turns: 1, unpricedTurns: 0, ...tokens, costUsd: 0.015 + 0.0285 + 0.015 };
  const costAt = (changes) =>
    new Prices(
      { byTrigger: [row], byAgent: [] },
      [{ id: "assistant", price: { ...price, ...changes } }],
      new Map([[row.key, price]]),
    ).atPrice(row.key, "assistant");
  expect([{}, { output: 30 }, { cacheRead: 3 }].map(costAt)).toEqual(
    [0.0585, 0.0735, 0.315].map((usd) => expect.closeTo(usd, 6)),
  );
});
