import { expect } from "vitest";
import { createCore } from "../../src/core.ts";
import { loadConfig } from "../../src/schema.ts";
import { dispatchInbound } from "../../src/session/dispatch.ts";
import { App } from "../../src/types/app.ts";
import { inputText } from "../../src/types/approval.ts";
import { seeded, withVirtualClock } from "./clock.ts";
import { unreliablePlatform } from "./platform.ts";
import { START } from "./scenario.ts";
// The virtual clock does not wait for a module to load.
import "../../src/agents/models/tool-loop.ts";
import "@ai-sdk/openai-compatible";

const MINUTE = 60_000;
const SESSIONS = [{ session: "webhook:plain" }, { session: "webhook:storm", digest: "30s" }];

/** Only the first agent has the list. A deploy renames both, and moves them to other models. */
const configWith = (edition) => {
  const agent = (name) => ({
    id: name + edition,
    type: "openai",
    baseUrl: "http://model.test/v1",
    model: name + edition,
    timeout: "30s",
    parameters: { stream: false },
  });
  return JSON.stringify({
    agents: [{ ...agent("first"), approve: ["box_risky"], fallback: `spare${edition}` }, agent("spare")],
    webhooks: ["plain", "storm"].map((id) => ({ id, secret: "secret", skills: ["box"] })),
    skills: [{ id: "box", type: "custom" }],
    channels: [{ id: "out", type: "custom" }],
  });
};

/** Turns whose model reads, writes and asks, with an owner who decides, skips and retries, under the same faults. */
export function simulateActing(seed) {
  const random = seeded(`acting ${seed}`);
  const pick = (list) => list[Math.floor(random() * list.length)];

  return withVirtualClock(START, random, async (clock) => {
    const faults = {};
    const run = { answers: [], writes: [], posts: [], decisions: [], sent: [] };
    let serial = 0;

    /** The far end of a call, during which the session may restart. */
    async function travel(life) {
      const fate = random() < faults.call ? pick(["hang", 503, 500]) : 200;
      await world.step(life, fate === "hang" ? MINUTE : random() * 2000);
      return fate === "hang" ? 504 : fate;
    }

    async function model(_, init) {
      const { messages } = JSON.parse(init.body);
      const start = messages.findLastIndex(({ role }) => role === "user");
      const [id, session] = /(webhook:\w+)#\d/.exec(messages[start].content);
      const depth = messages.slice(start).filter(({ role }) => role === "assistant").length;
      const status = await travel(world.lifeOf(session));
      if (status !== 200) return new Response("", { status });
      const call = () => {
        const name = pick(["box_read", "box_write", "box_risky"]);
        return {
          id: `c${++serial}`,
          type: "function",
          function: { name, arguments: JSON.stringify({ mark: serial }) },
        };
      };
      const tool_calls = depth < 3 && random() < 0.7 ? pick([[call], [call, call]]).map((make) => make()) : undefined;
      run.answers.push({ id, depth, isKept: Boolean(tool_calls) && !init.signal.aborted && !faults.outage });
      const message = { role: "assistant", content: tool_calls ? null : "done", tool_calls };
      return Response.json({ choices: [{ message, finish_reason: tool_calls ? "tool_calls" : "stop" }] });
    }

    const box = {
      async open({ turn }) {
        const life = world.lifeOf(turn.message.chatId);
        await world.step(life);
        const tool = (name, readOnly) => ({
          description: name,
          input: { type: "object" },
          readOnly,
          async run(input) {
            if (!readOnly) run.writes.push({ name, input, at: Date.now() });
            if ((await travel(life)) !== 200) throw new Error("it failed");
            return "ok";
          },
        });
        return { tools: { read: tool("read", true), write: tool("write"), risky: tool("risky") } };
      },
    };
    const out = {
      async send({ sessionId, text }) {
        run.posts.push(text);
        await world.step(world.lifeOf(sessionId));
      },
    };
    const coreOf = (edition) => createCore({ config: configWith(edition), skills: { box }, channels: { out } });
    const world = unreliablePlatform(coreOf(1), clock, random, faults);
    const app = new App(loadConfig(configWith(1), {}), world.platform, {}, []);

    const repeat = async (longestPause, work) => {
      for (;;)
        await clock
          .sleep(random() * longestPause)
          .then(work)
          .catch(() => {});
    };
    const known = [];
    async function decide() {
      known.push(...(await app.object("desk").list()).approvals);
      // Old requests are pressed again too.
      for (const request of known.slice(-4)) {
        const approve = random() < 0.7;
        const decision = { ...request, approve, at: Date.now() };
        run.decisions.push(decision);
        await app
          .object("desk")
          .decide(request.id, { approve, by: "the owner" })
          .catch((error) => {
            decision.isRefused = error.code === "decided";
          });
      }
    }
    async function meddle() {
      const { session, id } = pick(run.sent);
      if (random() < faults.command) await app.object("session", session).act(pick(["skip", "retry"]), id);
    }
    async function send({ session, digest }) {
      for (let index = 0; index < 4; index++) {
        await clock.sleep(pick([0, 2 * MINUTE]) * random());
        const id = `${session}#${index}`;
        const message = { id, chatId: session, channel: "test", peerId: "system", text: id, timestamp: "", raw: {} };
        const handling = { trigger: session, digest, skills: ["box"] };
        while (!(await dispatchInbound(app, message, handling).catch(() => false))) await clock.sleep(10_000);
        run.sent.push({ session, id });
      }
    }

    const realFetch = globalThis.fetch;
    globalThis.fetch = model;
    try {
      for (const name of ["restart", "lostAlarm", "repeatedAlarm", "lostAnswer"]) faults[name] = pick([0, 0.05, 0.2]);
      for (const name of ["call", "command", "deploy"]) faults[name] = pick([0, 0.2, 0.4]);
      void repeat(2 * MINUTE, () => void world.tick());
      void repeat(2 * MINUTE, decide);
      void repeat(20_000, meddle);
      void repeat(MINUTE, () => random() < faults.deploy && world.deploy(coreOf(pick([1, 2]))));
      for (const sender of SESSIONS) void send(sender);
      await clock.runUntil(START + random() * 5 * MINUTE);
      faults.outage = pick([undefined, undefined, "writes"]);
      await clock.runUntil(Date.now() + MINUTE);
      faults.outage = undefined;
      await clock.runUntil(Date.now() + 10 * MINUTE);
      for (const name of Object.keys(faults)) delete faults[name];
      await clock.runUntil(Date.now() + 120 * MINUTE);

      const held = Promise.all([
        Promise.all(run.sent.map(({ session, id }) => app.object("session", session).show(id))),
        app.object("desk").list(),
      ]);
      await clock.runUntil(Date.now() + 1000);
      const [messages, desk] = await held;
      return { ...run, messages, desk };
    } finally {
      globalThis.fetch = realFetch;
      world.close();
    }
  });
}

export function checkActing({ answers, writes, posts, decisions, messages, desk }) {
  const repeatsIn = (list) => list.filter((item, index) => list.indexOf(item) !== index);
  expect(repeatsIn(writes.map(({ input }) => input.mark)), "no write runs twice").toEqual([]);
  const steps = answers.filter(({ isKept }) => isKept).map(({ id, depth }) => `${id} ${depth}`);
  expect(repeatsIn(steps), "no step is paid twice").toEqual([]);
  expect(messages, "every message is stored").toHaveLength(8);
  expect(
    messages.filter(({ endedAt }) => !endedAt),
    "every message ends",
  ).toEqual([]);
  expect(desk, "no request is left").toEqual({ approvals: [], waiting: 0 });

  const calls = messages.flatMap(({ steps }) => steps.flatMap(({ calls }) => calls));
  for (const { name, input, at } of writes) {
    const call = calls.find((each) => each.input.mark === input.mark);
    expect(call?.startedAt, "each write is on its receipt").toBeTruthy();
    if (name !== "risky") continue;
    const words = decisions.filter(
      (word) => word.id === call.approval?.id && word.approve && !word.isRefused && word.at <= at,
    );
    expect(words[0], "what ran was approved, as it was shown").toMatchObject({ tool: "box_risky", input });
    expect(call.approval.decision.outcome).toBe("approved");
    for (const post of posts.filter((text) => text.includes(call.approval.id)))
      expect(post).toContain(`${inputText(input)}\n`);
  }
  const approved = messages
    .filter(({ status }) => status === "done")
    .flatMap(({ steps }) => steps.flatMap(({ calls }) => calls))
    .filter(({ approval }) => approval?.decision.outcome === "approved");
  expect(
    approved.filter(({ startedAt }) => !startedAt),
    "what was approved is run",
  ).toEqual([]);
}
