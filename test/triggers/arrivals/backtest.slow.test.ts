import fc from "fast-check";
import { expect, test } from "vitest";
import { scriptedModel } from "../../stand-ins/model.ts";
import { deliver, hook, numbered, receiver } from "../../support/receiver.ts";
import { startRouse, until } from "../../support/rouse.ts";
import { backtest, recorded } from "./support.ts";

const SEED = Number(process.env.SEED ?? 1);
const [HOOKS, DELIVERIES] = [16, 5];

const maybe = (...values) => fc.constantFrom(undefined, ...values);
const choices = {
  when: maybe("payload.n > 2", "payload.tag == 'a'", "has(payload.tag)", "payload.n", "now.hour < 12", "payload.n < 5"),
  messageTemplate: maybe("{payload.text}", "#{payload.n} {payload.tag}", "All: {payload}"),
  sessionId: maybe("shared", "tag:{payload.tag}"),
  agent: maybe("relay", "assistant"),
  replyTo: maybe("one", ["two", "one"], []),
};
const settings = fc.record({
  ...choices,
  rules: fc.option(fc.array(fc.record(choices), { maxLength: 3 }), { nil: undefined }),
});
const payload = fc.record({
  n: fc.integer({ min: 0, max: 6 }),
  tag: maybe("a", "b", "é"),
  text: fc.string({ unit: "grapheme", minLength: 1 }),
  more: fc.jsonValue({ maxDepth: 2 }),
});

// Each case is a hook of its own, so that two Rouses serve them all.
test(`a backtest finds no change by the running config, and by another foretells a second Rouse (seed ${SEED})`, async () => {
  const cases = fc.sample(
    fc.record({
      first: settings,
      second: settings,
      payloads: fc.array(payload, { minLength: DELIVERIES, maxLength: DELIVERIES }),
    }),
    { seed: SEED, numRuns: HOOKS },
  );
  const model = await scriptedModel(["ok"]);
  const channels = [(await receiver("one")).channel, (await receiver("two")).channel];
  const configOf = (side, timezone) => ({
    timezone,
    agents: [model.agent],
    channels,
    sessions: [{ id: "shared", replyTo: side === "first" ? "two" : "one" }],
    webhooks: cases.map((each, index) => hook(`h${index}`, { ...each[side], secret: "${HOOK}" })),
  });
  const configs = [configOf("first", "UTC"), configOf("second", "Asia/Tokyo")];

  /** What a Rouse does with each delivery, read from its messages and not from its arrivals. */
  async function live(config) {
    const rouse = await startRouse(config, { env: { HOOK: "hook-secret" }, now: "2030-01-01T08:10:00Z" });
    const fates = {};
    const run = async ({ payloads }, index) => {
      for (const [key, { text, ...rest }] of payloads.entries()) {
        const { status, id, sessionId } = await deliver(rouse, text, { ...rest, to: `h${index}`, id: `d${key}`, key });
        fates[`webhook:h${index} ${key}`] =
          status === "accepted" ? await fateOf(rouse, sessionId, id) : { outcome: status };
      }
    };
    await Promise.all(cases.map(run));
    return { rouse, fates };
  }
  const [first, second] = await Promise.all(configs.map(live));
  const stored = await recorded(first.rouse, HOOKS * DELIVERIES, "payload=true");
  expect(await backtest(first.rouse, configs[0])).toMatchObject({
    arrivals: HOOKS * DELIVERIES,
    changes: [],
    unjudged: [],
  });

  const { changes, after } = await backtest(first.rouse, configs[1]);
  const brief = ({ outcome, sessionId, agent, channels, text }) => ({ outcome, sessionId, agent, channels, text });
  const foretold = { ...first.fates };
  for (const change of changes) {
    const key = `${change.trigger} ${stored.find(({ id }) => id === change.id).payload.key}`;
    expect(brief(change.before)).toEqual(first.fates[key]);
    expect(brief(change.after)).not.toEqual(first.fates[key]);
    foretold[key] = brief(change.after);
  }
  expect(foretold).toEqual(second.fates);
  expect(after.turns).toBe(Object.values(second.fates).filter(({ outcome }) => outcome === "accepted").length);
  expect(changes.flatMap(({ differs }) => differs)).toEqual(expect.arrayContaining(["outcome", "text"]));
});

async function fateOf(rouse, sessionId, id) {
  const path = `/api/sessions/${encodeURIComponent(sessionId)}/messages/${id}`;
  const { agent, deliveries, text } = await until(async () => {
    const message = await rouse.api("GET", path);
    return message.endedAt && message;
  });
  return { outcome: "accepted", sessionId, agent, channels: deliveries.map(({ channel }) => channel), text };
}

test("a backtest prices turns by the agent that would take them", async () => {
  const { agent } = await scriptedModel(["ok"]);
  const agents = [
    { ...agent, price: { input: 10_000, output: 10_000 } },
    { ...agent, id: "cheap", price: { input: 1000, output: 1000 } },
    { ...agent, id: "unpriced" },
    { id: "echo", type: "relay" },
  ];
  const config = (agent) => ({ agents, webhooks: [hook("in", { agent })] });
  const rouse = await startRouse(config());
  for (const text of numbered(2)) await deliver(rouse, text);
  await recorded(rouse, 2);
  await until(async () => (await rouse.api("GET", "/api/usage")).usage[0]?.turns === 2);
  const costs = [];
  for (const { id } of agents) costs.push((await backtest(rouse, config(id))).after.costUsdPerDay);
  expect(costs).toEqual([expect.closeTo(0.3), expect.closeTo(0.03), null, 0]);
});

test("a backtest follows a new price, and says what it cannot tell of a new model or trigger", async () => {
  const { agent } = await scriptedModel(["ok"]);
  const config = (more, ...hooks) => ({ agents: [{ ...agent, ...more }], webhooks: [hook(), ...hooks] });
  const rouse = await startRouse(config({ price: { input: 10_000, output: 10_000 } }));
  for (const text of numbered(2)) await deliver(rouse, text);
  await recorded(rouse, 2);
  await until(async () => (await rouse.api("GET", "/api/usage")).usage[0]?.turns === 2);
  expect(await backtest(rouse, config({ price: { input: 1000, output: 1000 } }))).toMatchObject({
    before: { costUsdPerDay: expect.closeTo(0.3) },
    after: { costUsdPerDay: expect.closeTo(0.03) },
    unjudged: [],
  });
  const published = [
    { baseUrl: "https://api.openai.com/v1", model: "gpt-4o" },
    { type: "anthropic", baseUrl: undefined, apiKey: "made-up-key", model: "claude-haiku-4-5" },
  ];
  const costs = [];
  for (const model of published) costs.push((await backtest(rouse, config(model))).after.costUsdPerDay);
  // Two turns, each of 10 tokens in and 5 out.
  expect(costs).toEqual([2 * (10 * 2.5 + 5 * 10), 2 * (10 * 1 + 5 * 5)].map((usd) => expect.closeTo(usd / 1e6, 8)));
  expect(await backtest(rouse, config({ model: "larger" }, hook("added")))).toMatchObject({
    after: { costUsdPerDay: null },
    changes: [{ differs: ["model"] }, { differs: ["model"] }],
    unjudged: [
      { trigger: "webhook:in", count: 2, reason: expect.stringContaining("what larger would answer") },
      { trigger: "webhook:added", count: 0, reason: expect.stringContaining("it is new") },
    ],
  });
});
