import { readFileSync, writeFileSync } from "node:fs";
import { parse } from "dotenv";
import JSON5 from "json5";
import { beforeEach, expect, test, vi } from "vitest";
import { withDevVars } from "../../../src/cli/dev-vars.ts";
import { setUpAssistant } from "../../../src/cli/setup/assistant.ts";
import { Draft } from "../../../src/cli/setup/draft.ts";
import { Questions } from "../../../src/cli/setup/questions.ts";
import { scriptedModel } from "../../stand-ins/model.ts";
import { anthropic } from "../../stand-ins/providers/anthropic.ts";
import { gemini } from "../../stand-ins/providers/gemini.ts";
import { groq } from "../../stand-ins/providers/groq.ts";
import { openrouter } from "../../stand-ins/providers/openrouter.ts";
import { responses } from "../../stand-ins/providers/responses.ts";
import { KEY, providerServer } from "../../stand-ins/providers/server.ts";
import { telegramMessage, telegramStandIn } from "../../stand-ins/telegram.ts";
import { startRouse, tempDir } from "../../support/rouse.ts";

// These run the step alone, since a Worker with a real provider's address would call that provider.

const PREFIXES = {
  "api.anthropic.com": ["sk-ant-api03-", anthropic],
  "api.openai.com": ["sk-proj-", responses],
  "generativelanguage.googleapis.com": ["AIza", gemini],
  "api.groq.com": ["gsk_", groq],
  "openrouter.ai": ["sk-or-v1-", openrouter],
};
const home = process.cwd();
let hosts: string[];

beforeEach(() => {
  const send = fetch;
  process.chdir(tempDir());
  hosts = [];
  vi.spyOn(console, "log").mockImplementation(() => {});
  vi.stubGlobal("fetch", async (input, init) => {
    const { hostname, pathname, search } = new URL(input);
    hosts.push(hostname);
    if (hostname === "127.0.0.1") return send(input, init);
    const [prefix, dialect] = PREFIXES[hostname];
    const { agent } = await providerServer(dialect, () => ({ text: "OK" }));
    const headers = [...init.headers].map(([name, value]) => [name, value.replace(prefix, "")]);
    return send(new URL(agent.baseUrl).origin + pathname.replace("flash-latest", "3-flash") + search, {
      ...init,
      headers,
    });
  });
  return () => {
    process.chdir(home);
    vi.unstubAllGlobals();
    vi.unstubAllEnvs();
  };
});

async function setUp(key, options = {}) {
  vi.stubEnv("MODEL_API_KEY", key);
  const draft = new Draft();
  await setUpAssistant({ options, host: "local", draft, questions: new Questions(false) });
  draft.save();
  return JSON5.parse(readFileSync("openclaw.json", "utf8"));
}

test.each(Object.entries(PREFIXES))(
  "a key for %s is enough for a model with a budget in dollars",
  async (host, [prefix]) => {
    const { agents, transcription } = await setUp(prefix + KEY);
    expect(agents).toMatchObject([{ apiKey: "${MODEL_API_KEY}", budget: { usdPerDay: 1 } }]);
    expect([hosts, new URL(agents[0].baseUrl).host]).toEqual([[host], host]);
    expect(transcription?.baseUrl).toBe(/openai|groq/.test(host) ? agents[0].baseUrl : undefined);
  },
);

test("the assistant that it writes posts a reminder at its time", async () => {
  const { baseUrl: modelUrl } = await scriptedModel(["OK"]);
  const config = await setUp(undefined, { modelUrl, model: "local" });
  const env = parse(readFileSync(".dev.vars"));
  process.chdir(home);
  const input = { id: "stretch", at: "2030-01-01T09:10Z", message: "Stretch", reminder: true };
  const [model, telegram] = [await scriptedModel([{ tool: "cron_add", input }, "I will."]), await telegramStandIn()];
  config.agents[0].baseUrl = model.baseUrl;
  const rouse = await startRouse({ ...config, channels: [telegram.channel] }, { env, now: "2030-01-01T09:00Z" });
  await rouse.fetch(
    `/channel/${telegram.channel.id}`,
    telegramMessage({ text: "Remind me in ten minutes to stretch" }),
  );
  await rouse.ended();
  await rouse.advance(600_000);
  await rouse.ended("main", 2);
  expect(telegram.posts.map(({ shown }) => shown)).toEqual(["I will.", "Stretch"]);
});

test("a key that many providers could have made is sent nowhere", async () => {
  await expect(setUp("sk-0123456789abcdef0123456789abcdef")).rejects.toThrow("--model-url is needed");
  expect(hosts).toEqual([]);
});

test("after a change of provider, no entry sends a key to a server that it is not for", async () => {
  const first = await setUp(`gsk_${KEY}`);
  const agents = [first.agents[0], { ...first.agents[0], id: "second" }];
  writeFileSync("openclaw.json", JSON.stringify({ ...first, agents }));
  const config = await setUp(`sk-ant-api03-${KEY}`);
  expect(config.transcription).toBeUndefined();
  const saved = parse(readFileSync(".dev.vars"));
  expect(config.agents.map(({ type, apiKey }) => [type, saved[apiKey.slice(2, -1)]])).toEqual([
    ["anthropic", `sk-ant-api03-${KEY}`],
    ["openai", `gsk_${KEY}`],
  ]);
});

test("a move to a server with no key and no price sends it no saved key, and counts tokens", async () => {
  await setUp(`gsk_${KEY}`);
  const { baseUrl } = await scriptedModel(["OK"], { apiKey: `gsk_${KEY}` });
  await expect(setUp(undefined, { modelUrl: baseUrl, model: "local" })).rejects.toThrow("HTTP 401");
  const [agent] = (await setUp(undefined, { modelUrl: (await scriptedModel(["OK"])).baseUrl, model: "local" })).agents;
  expect([agent.apiKey, agent.budget]).toEqual([undefined, { tokensPerDay: 500_000 }]);
});

test("an agent that is no model stays first, unless a flag names a model", async () => {
  const agents = [{ id: "assistant", type: "node", node: "laptop", token: "${NODE_TOKEN}" }];
  writeFileSync("openclaw.json", JSON.stringify({ agents }));
  expect((await setUp(`gsk_${KEY}`)).agents).toEqual(agents);
  const { baseUrl } = await scriptedModel(["OK"]);
  expect((await setUp("", { modelUrl: baseUrl, model: "local" })).agents).toMatchObject([
    { id: "assistant-2" },
    ...agents,
  ]);
});

test.each([
  [undefined, [false, false, true, undefined]],
  [
    ["memory", "shop"],
    [undefined, undefined, true, undefined],
  ],
])("with the skills %j, an earlier starter's jobs that need tools become %j", async (skills, enabled) => {
  const weather = "Good morning. Sum up today's weather, calendar and unread mail.";
  const ci = "Look at the CI runs of the last two hours, and tell me only if one failed.";
  const cron = [
    { message: weather },
    { message: ci, agent: "a" },
    { message: ci, enabled: true },
    { message: "Mine" },
  ].map((job, index) => ({ id: `job-${index}`, schedule: "0 8 * * *", ...job }));
  writeFileSync(
    "openclaw.json",
    JSON.stringify({
      agents: [{ id: "a", type: "relay", skills }],
      skills: [{ id: "shop", type: "fetch", hosts: ["example.com"] }],
      cron,
    }),
  );
  expect((await setUp(`gsk_${KEY}`)).cron.map((job) => job.enabled)).toEqual(enabled);
});

test.each([
  ["", { A: "1" }, "A=1\n"],
  ["# note\nB=2", { A: "a#b$c" }, "# note\nB=2\nA='a#b$c'\n"],
  ['\ufeffexport A = "old" # note\r\nB="two\r\nA=lines"\r\n', { A: "1" }, 'A=1 # note\r\nB="two\r\nA=lines"\r\n'],
  ["A=\nA=old\nB=2\n", { A: "1", B: undefined }, "A=1\nA=1\n\n"],
])("%j with %j is saved as %j", (saved, values, expected) => {
  expect(withDevVars(saved, values)).toBe(expected);
});
