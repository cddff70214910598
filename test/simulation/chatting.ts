import { expect } from "vitest";
import { dispatchOwnersWords } from "../../src/api/chat/words.ts";
import { createCore } from "../../src/core.ts";
import { RouseError } from "../../src/lib/errors.ts";
import { loadConfig } from "../../src/schema.ts";
import { App } from "../../src/types/app.ts";
import { seeded, withVirtualClock } from "./clock.ts";
import { unreliablePlatform } from "./platform.ts";

const MINUTE = 60_000;
/** Midnight falls in the calm, for the messages that wait for a new day's budget. */
const START = Date.UTC(2030, 0, 1, 23);
const CHATS = ["a", "b"];
const COMMANDS = ["/stop", "/stop", "/status", "/retry", "/pause", "/resume", "/resume", "/new"];
const FATES = ["unavailable", "setup", "failed", "refused", "hang", "silent"];

/**
 * An owner who writes and sends commands from two chats, to an agent that writes and ignores its signal. After the
 * faults comes a stretch in which only the agent is down, and then a calm.
 */
export function simulateChatting(seed) {
  const random = seeded(`chatting ${seed}`);
  const pick = (list) => list[Math.floor(random() * list.length)];

  return withVirtualClock(START, random, async (clock) => {
    const faults = {};
    const run = { sent: [], posts: [], writes: [] };
    const config = JSON.stringify({
      agents: [{ id: "agent", type: "custom", timeout: "20s", budget: { turnsPerDay: pick([4, 500]) } }],
      channels: [{ id: "phone", type: "custom", quietHours: "22:00-07:00" }],
      alertTo: [],
    });
    const agent = {
      async run({ prompt, once }) {
        const life = world.lifeOf("main");
        const fate = faults.isDown ? "unavailable" : random() < faults.call ? pick(FATES) : "ok";
        for (const name of fate === "unavailable" ? [] : pick([[], ["one", "two"]])) {
          await world.step(life, random() * 5000);
          await once(name, async () => void run.writes.push({ texts: prompt.text.split("\n\n"), at: Date.now() }));
        }
        await world.step(life, fate === "hang" ? MINUTE : random() * 1000);
        if (fate === "silent") return "";
        if (fate === "ok" || fate === "hang") return `Re: ${prompt.text}`;
        throw new RouseError(fate, `it is ${fate}`, { kind: fate });
      },
    };
    const phone = {
      async send({ id, sessionId, target, text }) {
        await world.step(world.lifeOf(sessionId));
        if (random() < faults.call) throw new RouseError("down", "the chat is down", { kind: "unavailable" });
        run.posts.push({ id, chat: target.chat, text });
      },
    };
    const core = createCore({ config, agents: { agent }, channels: { phone } });
    const world = unreliablePlatform(core, clock, random, faults);
    const app = new App(loadConfig(config, {}), world.platform, {}, []);

    /** Delivers as a chat service does: until it is acknowledged, and at times again much later. */
    async function write(chat, command) {
      const id = `${chat}#${run.sent.length}`;
      const sent = { id, chat, text: command ?? `<${id}>`, at: Date.now() };
      run.sent.push(sent);
      const timestamp = new Date(sent.at).toISOString();
      const message = { id, chatId: "main", channel: "custom", peerId: "owner", text: sent.text, timestamp, raw: {} };
      const handling = { trigger: "owner", replyTo: [{ channel: "phone", chat }] };
      const deliver = () => dispatchOwnersWords(app, message, handling).catch(() => false);
      while (!(await deliver())) await clock.sleep(5000);
      sent.acknowledgedAt = Date.now();
      if (random() < 0.3) void clock.sleep(random() * MINUTE).then(deliver);
    }
    async function chatIn(chat) {
      for (let left = 8; left > 0; left--) {
        await clock.sleep(1 + pick([500, 5000, MINUTE]) * random());
        await write(chat, random() < 0.35 ? pick(COMMANDS) : undefined);
      }
    }
    async function tick() {
      for (;;) await clock.sleep(2 * MINUTE).then(() => void world.tick());
    }
    async function after(ms) {
      await clock.runUntil(Date.now() + ms);
      const page = app.object("session", "main").list({ limit: 100 });
      await clock.runUntil(Date.now() + 1000);
      return { messages: (await page).messages, posts: [...run.posts] };
    }

    try {
      for (const name of ["restart", "lostAlarm", "repeatedAlarm", "lostAnswer"]) faults[name] = pick([0, 0.02, 0.1]);
      faults.call = pick([0, 0.3, 0.6]);
      void tick();
      for (const chat of CHATS) void chatIn(chat);
      await clock.runUntil(START + random() * 2 * MINUTE);
      faults.outage = pick([undefined, undefined, "writes", "all"]);
      await clock.runUntil(Date.now() + MINUTE);
      faults.outage = undefined;
      await clock.runUntil(Date.now() + 5 * MINUTE);

      for (const name of Object.keys(faults)) delete faults[name];
      faults.isDown = true;
      await clock.runUntil(Date.now() + 2 * MINUTE);
      for (const chat of CHATS) void write(chat);
      const blocked = await after(25 * MINUTE);
      const stillBlocked = await after(10 * MINUTE);
      faults.isDown = false;
      void write(CHATS[0], "/resume");
      return { ...run, blocked, stillBlocked, ...(await after(45 * MINUTE)) };
    } finally {
      world.close();
    }
  });
}

export function checkChatting({ sent, writes, blocked, stillBlocked, messages, posts }) {
  const chatOf = ({ id }) => id[0];
  const postsTo = (message, all = posts) => all.filter(({ chat }) => chat === chatOf(message));
  const isSaid = (message, text, all) => postsTo(message, all).some((post) => post.text.includes(text));

  const waiting = blocked.messages.filter(({ endedAt }) => !endedAt);
  expect(waiting.length, "the agent's outage holds messages up").toBeGreaterThanOrEqual(CHATS.length);
  const isExplained = (message) => message.notice && isSaid(message, message.notice, blocked.posts);
  // Only the newest messages of a long queue get the line on record, and their chat gets it once.
  const newest = CHATS.map((chat) => waiting.find((message) => chatOf(message) === chat));
  expect(
    newest.filter((message) => !isExplained(message)),
    "a wait is explained",
  ).toEqual([]);
  expect(stillBlocked.posts, "a wait is explained only once").toEqual(blocked.posts);

  expect(messages.map(({ id }) => id).sort(), "each is stored once").toEqual(sent.map(({ id }) => id).sort());
  for (const message of messages) {
    const { id, text, status, reply, error, digestOf } = message;
    const leader = messages.find((other) => other.id === digestOf) ?? message;
    if (status === "skipped") {
      const word = error.startsWith("stopped") ? "Stopped" : "Rouse dropped";
      expect(
        posts.some((post) => post.text.startsWith(word)),
        `the end of ${id} is announced`,
      ).toBe(true);
      continue;
    }
    // The new day's budget can be spent too.
    if (status === "queued" && /budget/.test(message.notice) && isSaid(message, message.notice)) continue;
    expect(["done", "silent", "dead"], `${id} ends`).toContain(status);
    const words = { done: text.startsWith("/") ? reply : text, silent: "no reply", dead: `answer "${leader.text}"` };
    expect(isSaid(message, words[status]), `${id} gets a reply or a reason`).toBe(true);
  }
  for (const command of messages.filter(({ text }) => COMMANDS.includes(text) && text !== "/new")) {
    const alike = messages.filter((other) => chatOf(other) === chatOf(command) && other.reply === command.reply);
    const answers = new Set(postsTo(command).flatMap(({ id, text }) => (text === command.reply ? id : [])));
    expect(answers.size, `${command.id} is answered once`).toBe(alike.length);
  }

  for (const stop of sent.filter(({ text }) => text === "/stop")) {
    const answeredAt = Date.parse(messages.find(({ id }) => id === stop.id).endedAt);
    const isRetried = ({ at }) =>
      sent.some((retry) => retry.text === "/retry" && retry.acknowledgedAt >= answeredAt && retry.at <= at);
    const earlier = sent.filter(({ acknowledgedAt }) => acknowledgedAt <= stop.at).map(({ text }) => text);
    const late = writes.filter((write) => write.at > answeredAt && write.texts.some((text) => earlier.includes(text)));
    expect(
      late.filter((write) => !isRetried(write)),
      "no write begins after the answer to /stop",
    ).toEqual([]);
  }
  for (const { id, error, endedAt, digestOf } of messages) {
    if (!error?.startsWith("stopped") || digestOf) continue;
    const stops = messages.filter((other) => other.text === "/stop" && other.endedAt === endedAt);
    const writtenAt = (wanted) => sent.find((each) => each.id === wanted).at;
    expect(
      stops.some((stop) => writtenAt(stop.id) >= writtenAt(id)),
      "/stop ends no later message",
    ).toBe(true);
  }
}
