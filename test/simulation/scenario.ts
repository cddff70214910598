import { createCore } from "../../src/core.ts";
import { RouseError } from "../../src/lib/errors.ts";
import { loadConfig } from "../../src/schema.ts";
import { dispatchInbound } from "../../src/session/dispatch.ts";
import { App } from "../../src/types/app.ts";
import { STATUSES } from "../../src/types/message.ts";
import { seeded, withVirtualClock } from "./clock.ts";
import { meddlingOwner } from "./owner.ts";
import { unreliablePlatform } from "./platform.ts";

const MINUTE = 60_000;
export const START = Date.UTC(2030, 0, 1, 0, 0, 30);
export const CRON_PERIOD = 10 * MINUTE;
export const CHANNELS = ["one", "two"];
const SENDERS = [
  { session: "webhook:plain", trigger: "webhook:plain" },
  { session: "pr:7", trigger: "webhook:pr" },
  { session: "webhook:storm", trigger: "webhook:storm", digest: "30s" },
];

/** What the agent and the first channel are called. A deploy renames them, and they stay the same services. */
export const NAMES = [
  { agent: "agent", one: "one" },
  { agent: "helper", one: "uno" },
];

const configWith = ({ agent, one }) =>
  JSON.stringify({
    agents: [{ id: agent, type: "custom", timeout: "20s", concurrency: 1 }],
    channels: [one, "two"].map((id) => ({ id, type: "custom" })),
    cron: [{ id: "job", schedule: "*/10 * * * *", message: "tick" }],
    webhooks: ["plain", "pr", "storm"].map((id) => ({ id, secret: "secret", agent, replyTo: [one, "two"] })),
    events: [{ id: "deaths", on: "message:dead", agent: "relay", replyTo: [] }],
  });
const settings = loadConfig(configWith(NAMES[0]), {});

/** A stormy stretch with traffic, then a calm one with none. Returns what the outside saw and what Rouse holds. */
export function simulate(seed) {
  const random = seeded(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];

  return withVirtualClock(START, random, async (clock) => {
    const faults = {};
    const calls = [];
    const acknowledged = [];

    /** An agent's or a channel's end of a call. */
    async function serve(call, signal) {
      const life = world.lifeOf(call.session);
      const record = { ...call, life, start: Date.now() };
      calls.push(record);
      void owner.sees(call);
      signal.addEventListener("abort", () => Object.assign(record, { abortedAt: Date.now() }));
      const fate = random() < faults.call ? pick(["unavailable", "unavailable", "failed", "refused", "hang"]) : "ok";
      record.overlaps = calls.some(
        (other) => other !== record && other.life === life && other.to === call.to && !other.end && !other.abortedAt,
      );
      const isLive = (other) => other.to === "agent" && !other.end && !other.abortedAt && !other.life.isOver;
      record.turnsAtOnce = calls.filter(isLive).length;
      record.ok = fate === "ok";
      await world.step(life, fate === "hang" ? MINUTE : random() * 3000);
      // A success is rightly repeated only if it could not be recorded.
      Object.assign(record, { end: Date.now(), recorded: !faults.outage });
      if (!record.ok) throw new RouseError(fate, `the service is ${fate}`, { kind: fate === "hang" ? "failed" : fate });
    }
    const agent = {
      async run({ message, prompt, signal, note }) {
        note({ tokens: 1 });
        await serve({ to: "agent", session: message.chatId, id: message.id, text: prompt.text }, signal);
        return prompt.text;
      },
    };
    const channel = (to) => ({
      send: ({ id, sessionId, text, signal }) => serve({ to, session: sessionId, id, text }, signal),
    });
    const coreWith = (names) =>
      createCore({
        config: configWith(names),
        agents: { [names.agent]: agent },
        channels: { [names.one]: channel("one"), two: channel("two") },
      });
    const world = unreliablePlatform(coreWith(NAMES[0]), clock, random, faults);
    const app = new App(settings, world.platform, {}, []);
    const owner = meddlingOwner({ app, clock, random, pick, faults });

    async function deployNowAndThen() {
      for (;;) {
        await clock.sleep(pick([10_000, 5 * MINUTE]) * random());
        if (random() < faults.deploy) world.deploy(coreWith(pick(NAMES)));
      }
    }

    /** Sends each message, at times as racing copies, until it is acknowledged. */
    async function send({ session, trigger, digest }) {
      for (let index = 0; index < 6; index++) {
        await clock.sleep(pick([0, 0, 2000, 4 * MINUTE]) * random());
        const id = `${session}#${index}`;
        const message = { id, chatId: session, channel: "test", peerId: "system", text: id, timestamp: "", raw: {} };
        const copy = () =>
          dispatchInbound(app, message, { trigger, digest }, { edgeCache: true }).catch(() => undefined);
        while (!(await Promise.all(pick([[copy], [copy, copy, copy]]).map((send) => send()))).some(Boolean)) {
          await clock.sleep(faults.outage ? 10 * MINUTE : 1000);
        }
        acknowledged.push({ session, id });
      }
    }

    async function tickEachMinute() {
      for (;;) {
        if (!(random() < faults.lostTick)) void world.tick();
        if (random() < faults.lostTick) void world.tick();
        await clock.sleep(MINUTE);
      }
    }

    // The job exists before the faults start, so its runs can be foretold.
    void world.tick();
    await clock.runUntil(START + 1000);
    for (const name of ["restart", "lostAlarm", "repeatedAlarm", "lostAnswer"]) faults[name] = pick([0, 0.02, 0.1]);
    for (const name of ["kv", "call", "lostTick"]) faults[name] = pick([0, 0.2, 0.5]);
    for (const name of ["command", "deploy"]) faults[name] = pick([0, 0.2, 0.5]);
    void tickEachMinute();
    void deployNowAndThen();
    void owner.tidiesUp(SENDERS.map(({ session }) => session));
    for (const sender of SENDERS) void send(sender);

    await clock.runUntil(Date.now() + pick([50, 5000, 5 * MINUTE]) * random());
    const outage = pick([undefined, undefined, undefined, undefined, "writes", "all"]);
    if (outage) {
      faults.outage = outage;
      await clock.runUntil(Date.now() + 60 * MINUTE);
      faults.outage = undefined;
    }
    await clock.runUntil(Date.now() + 10 * MINUTE);
    for (const name of Object.keys(faults)) delete faults[name];
    const calmFrom = Date.now();
    const end = Math.ceil((calmFrom + 60 * MINUTE) / CRON_PERIOD) * CRON_PERIOD + 5 * MINUTE;
    await clock.runUntil(end);

    const held = inspect(app);
    await clock.runUntil(end + MINUTE);
    const result = {
      calls,
      acknowledged,
      commands: owner.commands,
      expected: SENDERS.length * 6,
      calmFrom,
      end,
      ...(await held),
    };
    world.close();
    return result;
  });
}

async function inspect(app) {
  const sessions = [...SENDERS.map(({ session }) => session), "cron:job", "event:deaths", "rouse:alerts"];
  const pages = await Promise.all(sessions.map((id) => app.object("session", id).list({ limit: 1000 })));
  const bus = app.object("bus");
  return {
    messages: pages.flatMap(({ messages }) => messages.reverse()),
    events: (await bus.events({ limit: 10_000 })).events.reverse(),
    index: (await bus.findMessages({ statuses: STATUSES, limit: 10_000 })).messages,
    stats: await bus.stats(),
    problems: (await bus.health()).problems,
  };
}
