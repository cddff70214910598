// Today's code takes over a release's paused state, from its storage or its export. See `make/paused/work.ts`.
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { deliver, pathOf } from "../support/receiver.ts";
import { runtime, startRouse, tempDir, until } from "../support/rouse.ts";
import { readFixture, versions } from "./support/fixtures.ts";
import { startOutside, wordsOf } from "./support/outside.ts";
import { readRecords } from "./support/records.ts";
import { pagesWith, startSite } from "./support/site.ts";
import { restore } from "./support/sql-dump.ts";

const MINUTE = 60_000;
const HOUR = 60 * MINUTE;
const WATCHES = ["rss", "atom", "page", "part", "items", "value"];
const JOBS = ["clean", "after-reading", "fenced", "by-trigger", "by-mcp"];

const saying = (words) => expect.stringContaining(words);
const unfenced = (text) => text.replace(/⟦outside⟧.*?⟦\/outside⟧/gs, "");
const promptOf = ({ messages }) => JSON.stringify(messages);

const sources = versions
  .filter((version) => existsSync(`test/release/${version}/paused`))
  .flatMap((version) => ["storage", "export"].map((source) => [source, version]));

describe.each(sources)("the paused %s of %s", (source, version) => {
  const fixture = (name) => readFixture(version, `paused/${name}`);
  const isExport = source === "export";
  // The export comes from workerd, so on Deno this is also a move between hosts.
  const { stoppedAt, records } = JSON.parse(fixture(`${isExport ? "workerd" : runtime}.json`));

  async function open() {
    const [outside, site, stateDir] = [await startOutside(), await startSite(), tempDir()];
    if (!isExport) restore(fixture(`${runtime}.sql`), stateDir, Date.now());
    const options = { stateDir, env: outside.env, now: stoppedAt, entry: "test/release/support/entry.ts" };
    const rouse = await startRouse(site.configWith(fixture("openclaw.json")), options);
    if (isExport) {
      await rouse.api("POST", "/api/pause");
      const { code, stderr } = await rouse.cli(["import", resolve(`test/release/${version}/paused/export.jsonl`)]);
      expect(code, stderr).toBe(0);
    }
    const { model, chat } = outside;
    const asked = (words) => model.calls.filter(({ text }) => wordsOf(text).includes(words));
    const posted = (words) => chat.texts.filter((text) => text.includes(words));
    return { ...outside, site, rouse, asked, posted };
  }

  /** Opens it, ends the pause, and lets the work that was due run out. */
  async function resume() {
    const opened = await open();
    const { rouse } = opened;
    await until(async () => (await rouse.api("POST", "/api/resume")).isComplete);
    await rouse.advance(MINUTE);
    const counts = { "between-steps": 1, "mid-write": 1, "webhook:ask": 1, "webhook:in": 2, clean: 2, mixed: 4 };
    for (const [session, count] of Object.entries(counts)) await rouse.ended(session, count);
    return opened;
  }

  test("keeps its records, and does nothing until the pause ends", async () => {
    const { rouse, model, chat, pager, quiet, site } = await open();
    await rouse.advance(MINUTE);
    expect(await readRecords(rouse)).toMatchObject(records);
    await rouse.advance(4 * HOUR);
    await rouse.tick();
    await rouse.advance(MINUTE);
    expect((await rouse.api("GET", "/api/status")).paused).toBe(true);
    expect([model.calls, chat.posts, pager.posts, quiet.posts, site.asked].flat()).toEqual([]);
  });

  test("finishes each waiting message once, and repeats no write", async () => {
    const { rouse, model, site, chat, pager, quiet, asked, posted } = await resume();
    expect(site.writes).toEqual(["approved"]);
    expect(asked("between-steps")).toMatchObject([{ results: [saying("wrote between-steps")] }]);
    expect(asked("mid-write")).toMatchObject([{ results: [expect.stringMatching(/unknown|may have|not known/i)] }]);
    expect(quiet.posts).toEqual([]);

    const [request, ...others] = (await rouse.api("GET", "/api/approvals")).approvals;
    expect([request.id, others]).toEqual([records.approvals[0].id, []]);
    await rouse.api("POST", `/api/approvals/${request.id}`, { approve: true });
    await rouse.ended("webhook:ask", 2);
    expect(asked("open")).toMatchObject([{ results: [saying("the shop is open"), saying("wrote open")] }]);

    pager.isUp = true;
    await rouse.advance(3 * HOUR);
    for (const session of ["webhook:quiet", "webhook:page", "webhook:digest"]) await rouse.ended(session);
    await rouse.restart();
    await rouse.tick();
    await rouse.advance(MINUTE);
    expect(site.writes).toEqual(["approved", "open"]);
    expect([quiet.texts, pager.texts]).toEqual([["re: held"], ["re: on its way"]]);
    const prompts = model.calls.map(({ text }) => wordsOf(text).replace(/\s+/g, " "));
    expect(prompts.filter((text) => !text.includes("run of")).sort()).toEqual([
      ...["approved", "between-steps", "digest 1 digest 2", "mid-write", "open", "queued"],
    ]);
    const replies = ["re: approved", "re: open", "re: queued", "re: digest 1", "run of clean", "run of fenced"];
    for (const text of replies) expect(posted(text), text).toHaveLength(1);
    expect(chat.texts).toHaveLength(replies.length);
    for (const status of ["queued", "running", "asking", "replying"]) {
      await until(async () => (await rouse.api("GET", `/api/messages?status=${status}`)).messages.length === 0);
    }
    const { messages: dead } = await rouse.api("GET", "/api/messages?status=dead");
    expect(dead).toMatchObject([{ text: "refused" }]);
    await rouse.api("POST", `${pathOf(dead[0])}/retry`);
    await until(() => posted("re: refused").length);
  });

  test("trusts the notes, history and jobs that the release trusted, and no others", async () => {
    const { rouse, model, chat, asked, posted } = await resume();
    await rouse.send("hello again");
    await rouse.send("and again", "mixed");
    await rouse.ended("main", 2);
    await rouse.ended("mixed", 5);
    const [plain, mixed] = [promptOf(asked("hello again")[0]), promptOf(asked("and again")[0])];
    for (const words of ["trusted note", "re: hello"]) expect(unfenced(plain)).toContain(words);
    for (const words of ["fenced note", "trigger's note"]) {
      expect(plain).toContain(words);
      expect(unfenced(plain)).not.toContain(words);
    }
    expect(mixed).toContain("⟦outside⟧a stranger's words⟦/outside⟧");

    for (const seen of [model.calls, chat.texts]) seen.length = 0;
    const { nextRun } = records.jobs.find(({ id }) => id === "clean");
    await rouse.advance(Date.parse(nextRun) - (await rouse.now()) + MINUTE);
    await until(() => JOBS.every((id) => posted(`run of ${id}`).length));
    await rouse.advance(MINUTE);
    for (const id of JOBS) expect(posted(`run of ${id}`), id).toHaveLength(1);
    const [clean] = asked("run of clean");
    expect([unfenced(clean.text), clean.tools]).toEqual([saying("run of clean"), expect.arrayContaining(["shop_get"])]);
    const orders = model.calls.map(({ text }) => unfenced(text)).join();
    for (const id of ["fenced", "by-trigger", "by-mcp"]) expect(orders).not.toContain(`run of ${id}`);
  });

  test("briefs on what the last briefing did not cover", async () => {
    const { rouse, asked } = await resume();
    await rouse.api("POST", "/api/cron/briefing/trigger");
    await rouse.ended("cron:briefing", 2);
    const [{ text }] = asked("Sum up.");
    expect([text.includes("new news"), text.includes("old news")]).toEqual([true, false]);
  });

  test("wakes no one for unchanged feeds and pages, and once for a change", async () => {
    const { rouse, site } = await resume();
    async function countsAfter(pages) {
      Object.assign(site.pages, pages);
      for (const id of WATCHES) await rouse.api("POST", `/api/watches/${id}/check`, {});
      await rouse.advance(0);
      return Promise.all(WATCHES.map(async (id) => `${id} ${(await rouse.messages(`watch:${id}`)).length}`));
    }
    const each = (count) => WATCHES.map((id) => `${id} ${count}`);
    expect(await countsAfter({})).toEqual(each(0));
    // New bytes get no 304, so today's code has to read the page.
    expect(await countsAfter(pagesWith({ padding: "\n" }))).toEqual(each(0));
    expect(await countsAfter(pagesWith({ added: true }))).toEqual(each(1));
  });

  test("knows the old deliveries, and replays a filtered one", async () => {
    const { rouse, posted } = await resume();
    for (const [text, to] of Object.entries({ refused: "in", queued: "in", held: "quiet", open: "ask" })) {
      expect(await deliver(rouse, text, { to }), text).toMatchObject({ status: "duplicate" });
    }
    const { id } = records.arrivals.find(({ outcome }) => outcome === "filtered");
    await rouse.api("POST", `/api/arrivals/${encodeURIComponent(id)}/replay`, { force: true });
    await rouse.ended("webhook:in", 3);
    expect(posted("re: filtered")).toHaveLength(1);
  });
});
