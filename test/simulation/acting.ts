import { expect } from "vitest";
import { dispatchOwnersWords } from "../../src/api/chat/words.ts";
import { createCore } from "../../src/core.ts";
import { RouseError } from "../../src/lib/errors.ts";
import { loadConfig } from "../../src/schema.ts";
import { dispatchInbound } from "../../src/session/dispatch.ts";
import { App } from "../../src/types/app.ts";
import { inputText } from "../../src/types/approval.ts";
import { seeded, withVirtualClock } from "./clock.ts";
import { unreliablePlatform } from "./platform.ts";
// The virtual clock does not wait for a module to load.
import "../../src/agents/models/tool-loop.ts";
import "@ai-sdk/openai-compatible";

const MINUTE = 60_000;
/** Midnight falls in the calm, for the turns that wait for a new day's budget. */
const START = Date.UTC(2030, 0, 1, 22, 30);
const SENDERS = [
  { session: "webhook:plain" },
  { session: "webhook:storm", digest: "30s" },
  // The owner writes in a session whose first message waits for an agent that never answers.
  { session: "webhook:stuck", trigger: "owner" },
];
const [CALL, BUDGET] = [10, 120];
/** A deploy renames the agents and moves them to other models, or takes a trigger's skill away. */
const EDITIONS = [{ name: 1 }, { name: 2 }, { name: 1, revoked: "plain" }];

/** Only the first agent has the list, the budget and the skill. */
const configWith = ({ name: edition, revoked }) => {
  const agent = (name) => ({
    id: name + edition,
    type: "openai",
    baseUrl: "http://model.test/v1",
    model: name + edition,
    timeout: "30s",
    parameters: { stream: false },
  });
  const own = { skills: ["box"], approve: ["box_risky"], budget: { tokensPerDay: BUDGET } };
  const webhook = (id) => ({ id, secret: "secret", skills: id === revoked ? [] : ["box"] });
  return JSON.stringify({
    agents: [
      { ...agent("first"), ...own, fallback: `spare${edition}` },
      agent("spare"),
      { id: "away", type: "custom" },
    ],
    webhooks: [webhook("plain"), webhook("storm"), { ...webhook("stuck"), agent: "away" }],
    skills: [{ id: "box", type: "custom" }],
    channels: [{ id: "out", type: "custom" }],
  });
};

const away = { run: () => Promise.reject(new RouseError("away", "it is away", { kind: "unavailable" })) };

/** Turns whose model reads, writes and asks, with an owner who decides, pauses, skips and retries, under the same faults. */
export function simulateActing(seed) {
  const random = seeded(`acting ${seed}`);
  const pick = (list) => list[Math.floor(random() * list.length)];

  return withVirtualClock(START, random, async (clock) => {
    const faults = {};
    const run = {
      answers: [],
      calls: [],
      writes: [],
      posts: [],
      decisions: [],
      sent: [],
      stops: [],
      retries: [],
      deploys: 0,
    };
    let [serial, edition, isPaused] = [0, EDITIONS[0], false];

    /** The far end of a call, during which the session may restart. */
    async function travel(life) {
      const fate = random() < faults.call ? pick(["hang", 503, 500]) : 200;
      await world.step(life, fate === "hang" ? MINUTE : random() * 2000);
      return fate === "hang" ? 504 : fate;
    }

    async function model(_, init) {
      const { messages, model, tools, tool_choice } = JSON.parse(init.body);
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
      const tool_calls =
        tools && tool_choice !== "none" && depth < 3 && random() < 0.7
          ? pick([[call], [call, call], [call, call, call]]).map((make) => make())
          : undefined;
      const isHeard = !init.signal.aborted && !faults.outage;
      run.answers.push({
        id,
        payer: `${model} ${new Date(Date.now()).getUTCDate()}`,
        depth,
        isHeard,
        isKept: Boolean(tool_calls) && isHeard,
      });
      const message = { role: "assistant", content: tool_calls ? null : "done", tool_calls };
      const choices = [{ message, finish_reason: tool_calls ? "tool_calls" : "stop" }];
      return Response.json({ choices, usage: { prompt_tokens: CALL, completion_tokens: 0 } });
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
            const isDenied = turn.handling.trigger === `webhook:${edition.revoked}`;
            run.calls.push({ isDenied });
            if (!readOnly) run.writes.push({ name, input, id: turn.message.id, isPaused, at: Date.now() });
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
    const coreOf = (edition) =>
      createCore({ config: configWith(edition), agents: { away }, skills: { box }, channels: { out } });
    const world = unreliablePlatform(coreOf(edition), clock, random, faults);
    const app = new App(loadConfig(configWith(edition), {}), world.platform, {}, []);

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
      if (!(random() < faults.command)) return;
      const action = pick(["skip", "retry"]);
      if (action === "retry") run.retries.push(id);
      await app.object("session", session).act(action, id);
    }
    async function stop() {
      if (!(random() < faults.command)) return;
      const { session: chatId } = SENDERS.at(-1);
      const ids = run.sent.filter(({ session }) => session === chatId).map(({ id }) => id);
      const message = { id: `stop${++serial}`, chatId, channel: "test", peerId: "owner", text: "/stop", timestamp: "" };
      await dispatchOwnersWords(app, message, { trigger: "owner", replyTo: [] });
      run.stops.push({ ids, at: Date.now() });
    }
    function deploy() {
      if (!(random() < faults.deploy)) return;
      edition = pick(EDITIONS);
      run.deploys++;
      world.deploy(coreOf(edition));
    }
    async function pauseForAWhile() {
      if (!(random() < faults.command)) return;
      const setPause = (isOn) =>
        app
          .object("bus")
          .setPause(isOn)
          .catch(() => undefined);
      isPaused = (await setPause(true)) === true;
      await clock.sleep(random() * MINUTE);
      isPaused = false;
      while ((await setPause(false)) === undefined) await clock.sleep(10_000);
    }
    async function dispatch(id, session, handling) {
      const message = { id, chatId: session, channel: "test", peerId: "system", text: id, timestamp: "", raw: {} };
      while (!(await dispatchInbound(app, message, handling).catch(() => false))) await clock.sleep(10_000);
    }
    async function send({ session, digest, trigger = session }) {
      if (trigger === "owner") await dispatch("stuck", session, { trigger: session, skills: [] });
      for (let index = 0; index < 4; index++) {
        await clock.sleep(pick([0, 2 * MINUTE]) * random());
        const id = `${session}#${index}`;
        await dispatch(id, session, { trigger, digest, skills: trigger === "owner" ? undefined : ["box"] });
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
      void repeat(MINUTE, stop);
      void repeat(MINUTE, deploy);
      void repeat(MINUTE, pauseForAWhile);
      for (const sender of SENDERS) void send(sender);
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

export function checkActing({
  answers,
  calls: made,
  deploys,
  writes,
  posts,
  decisions,
  stops,
  retries,
  messages,
  desk,
}) {
  const repeatsIn = (list) => list.filter((item, index) => list.indexOf(item) !== index);
  expect(repeatsIn(writes.map(({ input }) => input.mark)), "no write runs twice").toEqual([]);
  const steps = answers.filter(({ isKept }) => isKept).map(({ id, depth }) => `${id} ${depth}`);
  expect(repeatsIn(steps), "no step is paid twice").toEqual([]);
  expect(messages, "every message is stored").toHaveLength(4 * SENDERS.length);
  expect(
    messages.filter(({ endedAt }) => !endedAt).map(({ id, status, error }) => [id, status, error]),
    "every message ends, the owner's too although they wait behind one that is stuck",
  ).toEqual([]);
  expect(desk, "no request is left").toEqual({ approvals: [], waiting: 0 });
  expect(
    made.filter(({ isDenied }) => isDenied),
    "no call uses a right that today's config denies",
  ).toEqual([]);
  expect(
    writes.filter(({ isPaused }) => isPaused),
    "no write starts during a pause",
  ).toEqual([]);
  expect(
    writes.filter(({ id, at }) => !retries.includes(id) && stops.some((stop) => stop.at < at && stop.ids.includes(id))),
    "no write begins after the answer to /stop",
  ).toEqual([]);
  for (const { id } of messages) {
    const marks = writes.filter((write) => write.id === id).map(({ input }) => input.mark);
    expect(marks, "writes run in the model's order").toEqual(marks.toSorted((a, b) => a - b));
  }
  for (const agentAndDay of ["first1 1", "first2 1", "first1 2", "first2 2"]) {
    const spent = answers.filter(({ payer, isHeard }) => payer === agentAndDay && isHeard).length * CALL;
    // After a deploy the usual size is unknown, so a last call that a restart then hides counts as nothing.
    expect(spent, "spending passes the budget by one call a turn at most").toBeLessThanOrEqual(
      BUDGET + (SENDERS.length + Math.min(deploys, 1)) * CALL,
    );
  }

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
    .flatMap(({ steps, trigger }) => steps.flatMap(({ calls }) => calls.map((call) => ({ ...call, trigger }))))
    .filter(({ approval }) => approval?.decision.outcome === "approved");
  expect(
    approved.filter(({ startedAt, trigger }) => !startedAt && !(deploys && trigger === "webhook:plain")),
    "what was approved is run, unless its skill was revoked",
  ).toEqual([]);
}
