// Today's code opens what a release stored. `make/work.ts` shows how each message came to be in its state.
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { deliver, pathOf } from "../support/receiver.ts";
import { runtime, startRouse, tempDir, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { readFixture, versions } from "./support/fixtures.ts";
import { NODE_TOKEN, startOutside, wordsOf } from "./support/outside.ts";
import { restore } from "./support/sql-dump.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const WAITING_IN_MAIN = ["cut off", "queued 1", "queued 2", "briefing", "queued 3"];

const replies = (texts) => texts.map((text) => `re: ${text}`);

describe.each(versions)("the state of %s", (version) => {
  const { stoppedAt, answers } = JSON.parse(readFixture(version, `${runtime}.json`));

  /** The stored alarms ring at once unless `isStill`. Nothing else wakes an object: there is no tick. */
  async function open({ isStill = false } = {}) {
    const outside = await startOutside();
    const { model, chat, google, env } = outside;
    google.clockOffset = Date.parse(stoppedAt) - Date.now();
    const oldMail = google.receive({ subject: "old mail" });
    const stateDir = tempDir();
    restore(readFixture(version, `${runtime}.sql`), stateDir, Date.now() + (isStill ? HOUR : 0));
    const options = { stateDir, env, now: stoppedAt, entry: "test/release/support/entry.ts" };
    const rouse = await startRouse(readFixture(version, "openclaw.json"), options);
    if (isStill) await rouse.faults({ alarms: "lost" });
    return {
      ...outside,
      rouse,
      oldMail,
      prompts: () => model.calls.map(({ text }) => wordsOf(text)),
      inChat: (session) => chat.posts.filter(({ sessionId }) => sessionId === session).map(({ text }) => text),
      problems: async () => (await rouse.api("GET", "/api/status")).problems.map(({ subject }) => subject),
    };
  }

  /** Opens it and lets the work that was due run out, so that a test sees only what it causes. */
  async function openAndCatchUp() {
    const opened = await open();
    await opened.rouse.ended("main", 10);
    for (const seen of [opened.model.calls, opened.chat.posts]) seen.length = 0;
    return opened;
  }

  test("gives the answers that the release gave", async () => {
    const { rouse } = await open({ isStill: true });
    // The releases grouped waiting messages by session.
    const inOneOrder = (answer, path) =>
      path.endsWith("status=queued")
        ? { ...answer, messages: answer.messages.toSorted((a, b) => a.id.localeCompare(b.id)) }
        : answer;
    // The first release counted its own alerts among a day's messages.
    const stats = structuredClone(answers["/api/stats"]);
    if (version === "v1") stats.days[0].done -= stats.triggers.alert.done;
    for (const [path, answer] of Object.entries({ ...answers, "/api/stats": stats })) {
      expect.soft(inOneOrder(await rouse.api("GET", path), path), path).toMatchObject(inOneOrder(answer, path));
    }
  });

  test("repeats the turn that was cut off, then takes the queue once and in order, with no request", async () => {
    const { rouse, model, prompts, inChat } = await open();
    await until(() => inChat("main").includes("re: queued 3"));
    const messages = await rouse.ended("main", 10);
    expect(messages.map(({ text, status }) => `${text}: ${status}`)).toEqual([
      ...["done: done", "silent: silent", "bounced: dead", "refused: dead", "cut off: done", "queued 1: done"],
      ...["skipped: skipped", "queued 2: done", "briefing: done", "queued 3: done"],
    ]);
    expect(prompts()).toEqual(WAITING_IN_MAIN);
    // The owner reads the answer to an API message from the API.
    expect(inChat("main")).toEqual(replies(WAITING_IN_MAIN.filter((text) => text !== "queued 2")));
    expect(messages[4].attempts[0].error).toMatch(/restart/);
    expect(model.calls[0].messages).toContainEqual({ role: "assistant", content: "re: done" });
  });

  test("counts new events on top of the old ones", async () => {
    const { rouse } = await openAndCatchUp();
    const before = answers["/api/stats"];
    const done = async () => (await rouse.api("GET", "/api/stats")).triggers["webhook:in"].done;
    await until(async () => (await done()) >= before.triggers["webhook:in"].done + 3);
    // Enough to roll the totals up again.
    for (let count = 0; count < 100; count++)
      await rouse.api("POST", "/api/events", { name: "ping", data: { count: 2 } });
    expect(await done()).toBe(before.triggers["webhook:in"].done + 3);
    const { times, count } = before.events.ping;
    expect((await rouse.api("GET", "/api/stats")).events.ping).toEqual({ times: times + 100, count: count + 200 });
  });

  test("sends the pending alert once, and the waiting replies in order when their channel is back", async () => {
    const { rouse, pager, alerts, prompts, inChat, problems } = await openAndCatchUp();
    const told = () => alerts.texts.filter((text) => text.includes("pager"));
    expect(told()).toEqual([]);
    await rouse.advance(16 * MINUTE);
    await until(() => told().length && pager.posts.length);
    pager.isUp = true;
    await until(() => rouse.advance(10 * MINUTE).then(() => pager.texts.length));

    expect((await rouse.ended("pages", 3)).map(({ status }) => status)).toEqual(["done", "done", "done"]);
    expect(pager.texts).toEqual(replies(["page 1", "page 2", "page 3"]));
    expect(inChat("pages")).toEqual([]);
    expect(prompts().join()).not.toContain("page");
    await until(() => told().length > 1);
    expect(told()).toEqual([expect.stringMatching(/unavailable.*3 messages/s), expect.stringContaining("recovered")]);
    expect(await problems()).not.toContain("channel:pager");
  });

  test("holds the digest until its window ends, and then takes one turn for it", async () => {
    const { rouse, prompts, inChat } = await openAndCatchUp();
    await deliver(rouse, "digest 3", { to: "digest" });
    await rouse.advance(HOUR);
    await rouse.ended("webhook:digest", 3);
    expect(prompts()).toEqual([expect.stringMatching(/^digest 1\s+digest 2\s+digest 3$/)]);
    expect(inChat("webhook:digest")).toEqual(replies(prompts()));
  });

  test("hands the waiting event to its handler once", async () => {
    const { rouse, problems } = await openAndCatchUp();
    await rouse.advance(11 * MINUTE);
    await until(async () => !(await problems()).some((subject) => subject.startsWith("handler:")));
    const { events } = await rouse.api("GET", "/api/events?name=backup:checked");
    expect(events).toMatchObject([{ data: { name: "photos" } }]);
  });

  test("runs the job that a command added, and not the one that a command disabled", async () => {
    const { rouse, prompts } = await openAndCatchUp();
    const { nextRun } = answers["/api/cron"].jobs.find(({ id }) => id === "added");
    await rouse.advance(Date.parse(nextRun) - Date.parse(stoppedAt));
    expect(await rouse.ended("cron:added")).toMatchObject([{ id: `cron:added:${Date.parse(nextRun)}` }]);
    await rouse.ended("main", 11);
    expect(
      prompts()
        .filter((text) => !text.startsWith("digest"))
        .sort(),
    ).toEqual(["added", "briefing"]);
    expect(await rouse.messages("cron:disabled")).toEqual([]);
  });

  test("wakes the session that waits for a node when the node connects", async () => {
    const { rouse } = await openAndCatchUp();
    const inputs = [];
    const machine = await listen(async (request) => {
      inputs.push((await request.json()).input.split("\n").at(-1));
      return new Response(`re: ${inputs.at(-1)}`);
    });
    const command = `"${process.execPath}" "${resolve("test/stand-ins/command.mjs")}" ${machine.url}`;
    await rouse.spawnCli(["connect", "macbook", "--exec", command], { env: { ROUSE_NODE_TOKEN: NODE_TOKEN } });
    expect(await rouse.ended("laptop", 2)).toMatchObject([{ reply: "re: laptop 1" }, { reply: "re: laptop 2" }]);
    expect(inputs).toEqual(["laptop 1", "laptop 2"]);
  });

  test("reads Gmail on from its cursor, under the same watch, and leaves the old mail alone", async () => {
    const { rouse, google, oldMail } = await open({ isStill: true });
    google.relabel(oldMail, [], ["INBOX"]);
    google.relabel(oldMail, ["INBOX"]);
    const newMail = google.receive({ subject: "new mail" });
    await rouse.faults({});
    expect(await (await google.push(`${rouse.url}/gmail/inbox`)).json()).toEqual({ status: "accepted" });
    expect(await rouse.ended("gmail:inbox", 2)).toMatchObject([{ text: "old mail" }, { reply: "re: new mail" }]);
    // The session would drop a repeat too, so it is the reading that shows what the mailbox remembers.
    expect(google.calls.filter(({ method }) => method === "get").map(({ id }) => id)).toEqual([newMail]);
    expect(google.count("watch")).toBe(0);
  });

  test("carries each budget on from its count", async () => {
    const { rouse } = await open();
    for (const [session, spent] of Object.entries({ "three-turns": "3 of 3", "few-tokens": "45 of 45" })) {
      for (const text of ["third", "fourth"]) await rouse.send(text, session);
      const refused = await until(async () => (await rouse.messages(session)).find(({ error }) => error));
      expect(refused).toMatchObject({ text: "fourth", status: "queued", error: expect.stringContaining(spent) });
    }
  });

  test("knows the old ids, whatever became of their messages", async () => {
    const { rouse } = await open({ isStill: true });
    const hooks = {
      done: "in",
      bounced: "in",
      "cut off": "in",
      "queued 1": "in",
      "page 1": "page",
      "digest 1": "digest",
    };
    for (const [text, to] of Object.entries(hooks)) {
      expect(await deliver(rouse, text, { to }), text).toMatchObject({ status: "duplicate" });
    }
    for (const id of ["silent", "refused", "skipped", "queued 2"]) {
      const answer = await rouse.api("POST", "/api/sessions/main/messages", { id, text: id });
      expect(answer, id).toMatchObject({ status: "duplicate" });
    }
  });

  test("retries dead and skipped messages, and only sends a reply that is stored", async () => {
    const { rouse, prompts, inChat } = await openAndCatchUp();
    expect(await rouse.api("POST", "/api/messages/retry", { status: "dead" })).toEqual({ count: 2 });
    await rouse.api("POST", `${pathOf({ chatId: "main", id: "api:skipped" })}/retry`);
    const statuses = (await rouse.ended("main", 10)).map(({ status }) => status);
    expect(statuses.filter((status) => status !== "done")).toEqual(["silent"]);
    expect(prompts()).toEqual(["refused", "skipped"]);
    expect(inChat("main")).toEqual(["re: bounced"]);
  });
});
