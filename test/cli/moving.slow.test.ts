import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { decide, requests, shop } from "../approvals/support.ts";
import { startGoogle } from "../stand-ins/google.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { post, rss, webSite } from "../stand-ins/site.ts";
import { deliver, gate, hook, numbered, receiver, status } from "../support/receiver.ts";
import { runCli, runtime, spawnCli, startRouse, tempDir, until } from "../support/rouse.ts";
import { spent } from "../support/usage.ts";
import { exportOf, filled, importInto, viewOf } from "./moving-support.ts";

/** `rouse serve` on the runtime that this run of the tests does not use. */
async function otherHost(config, token) {
  const cwd = tempDir();
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify(config));
  const args = ["serve", "--runtime", runtime === "deno" ? "workerd" : "deno", "--port", "0"];
  const server = await spawnCli(args, { cwd, env: { ROUSE_TOKEN: token } });
  const [, url] = await until(() => /listening on (\S+)/.exec(server.stdout), 90_000);
  const api = async (method, path, body) =>
    (
      await fetch(url + path, {
        method,
        headers: { authorization: `Bearer ${token}`, connection: "close" },
        body: JSON.stringify(body),
      })
    ).json();
  return { api, cli: (args) => runCli(args, { env: { ROUSE_URL: url, ROUSE_TOKEN: token } }) };
}

/** Arrivals are recorded a moment after their messages. */
const settledView = (host) =>
  until(async () => {
    const view = await viewOf(host);
    const isRecorded = ({ id, trigger }) =>
      !/^(webhook|gmail|watch):/.test(trigger) || view.arrivals.some(({ messageId }) => messageId === id);
    return Object.values(view.messages).flat().every(isRecorded) && view;
  });

test("a state moves to the other runtime and back, and nothing is lost or done twice", {
  timeout: 300_000,
}, async () => {
  let isChannelDown = true;
  const [service, google, site] = [await shop(), await startGoogle(), await webSite({ feed: rss([post(1)]) })];
  const [out, slow] = [await receiver(), await receiver("slow", () => (isChannelDown ? status(503) : undefined))];
  const calls = { remember: { tool: "memory_save", input: { text: "Vegetarian" } }, buy: service.write("milk") };
  const model = await scriptedModel(({ text, results }) => (results.length === 0 && calls[text]) || `Re: ${text}`);
  const config = {
    agents: [{ ...model.agent, skills: ["memory", "shop"], approve: ["shop_request"] }],
    skills: [service.skill],
    channels: [out.channel, slow.channel],
    webhooks: [hook("in", { when: "payload.text != 'noise'" }), hook("late", { agent: "relay", replyTo: "slow" })],
    gmail: [google.entry({ agent: "relay", messageTemplate: "{mail.subject}" })],
    watches: [{ id: "blog", type: "feed", url: `${site.url}/feed`, agent: "relay", messageTemplate: "{item.title}" }],
    cron: [{ id: "briefing", at: "2099-01-01", message: "Sum up.", include: ["webhook:in"] }],
  };
  const rouse = await startRouse(config);
  await rouse.tick();
  await rouse.api("POST", "/api/cron", { id: "added", schedule: "0 8 1 1 *", message: "Hello" });
  for (const text of ["first", "noise"]) await deliver(rouse, text);
  await rouse.advance(0);
  await rouse.api("POST", "/api/cron/briefing/trigger");
  await rouse.advance(0);
  await deliver(rouse, "unsent", { to: "late" });
  for (const text of ["remember", "buy"]) await rouse.send(text);
  await rouse.advance(0);
  await rouse.cli(["pause"]);
  await deliver(rouse, "queued");
  await rouse.advance(0);
  google.receive({ subject: "A mail in between" });
  site.pages.feed = rss([post(2), post(1)]);
  const before = await settledView(rouse);
  expect(
    Object.values(before.messages)
      .flat()
      .map(({ status }) => status),
  ).toEqual(expect.arrayContaining(["done", "asking", "replying", "queued"]));

  const other = await otherHost(config, rouse.token);
  await until(() => site.asked.length === 2);
  await importInto(other, await exportOf(rouse));
  expect(await viewOf(other)).toEqual(before);
  isChannelDown = false;
  await other.cli(["resume"]);
  await other.api("POST", `/api/approvals/${before.approvals.approvals[0].id}`, { approve: true });
  await other.api("POST", "/api/watches/blog/check");
  await until(() => out.texts.includes("Post 2") && slow.texts.length > 0 && service.writes.length > 0);
  await until(async () => (await other.api("GET", "/api/stats")).unfinished === 0);
  await other.cli(["pause"]);

  const there = await settledView(other);
  await importInto(rouse, await exportOf(other));
  expect(await viewOf(rouse)).toEqual(there);
  await rouse.cli(["resume"]);
  await rouse.advance(3_600_000);
  await rouse.tick();
  await rouse.ended("gmail:inbox");
  await rouse.api("POST", "/api/cron/briefing/trigger");
  await rouse.ended("cron:briefing", 2);
  expect(model.calls.at(-1).text).toMatch(/^Sum up.\n\n1 message.*queued/s);
  expect([service.writes, slow.texts]).toEqual([["milk"], ["unsent"]]);
  expect(out.texts).toEqual([...new Set(out.texts)]);
  expect(out.texts).toContain("A mail in between");
});

test("a second import adds what came between, finishes what ended meanwhile, and the same file changes nothing", async () => {
  const held = gate();
  const [model, out] = [await scriptedModel([() => held.opened.then(() => "slow"), "ok"]), await receiver()];
  const config = {
    agents: [model.agent],
    channels: [out.channel],
    webhooks: [hook()],
    events: [{ id: "on", on: "ping", agent: "relay", messageTemplate: "{data.n}" }],
  };
  const [source, target] = [await startRouse(config), await startRouse(config)];
  await deliver(source, "under way");
  await until(() => model.calls.length === 1);
  await source.cli(["pause"]);
  await importInto(target, await exportOf(source));
  held.open();
  await deliver(source, "between");
  await deliver(target, "repointed");
  for (const [n, host] of [source, target].entries()) {
    await host.api("POST", "/api/events", { name: "ping", data: { n } });
    await host.advance(0);
  }
  const file = await exportOf(source);
  await importInto(target, file);
  expect(model.calls).toHaveLength(1);
  await target.cli(["resume"]);
  await Promise.all([target.ended("webhook:in", 3), target.ended("event:on", 2)]);
  expect(out.texts.toSorted()).toEqual(["0", "1", "ok", "ok", "slow"]);

  await target.advance(0);
  const view = await viewOf(target);
  expect(await importInto(target, file)).toMatchObject({ changed: 0 });
  expect(await viewOf(target)).toEqual(view);
  expect((await target.api("GET", "/api/status")).paused).toBe(false);
});

test.each(["replies", "asks"])("a digest that %s between two exports is taken up whole", async (outcome) => {
  const [held, service, out] = [gate(), await shop(), await receiver()];
  const model = await scriptedModel(({ results }) =>
    held.opened.then(() => (outcome === "asks" && results.length === 0 ? service.write("milk") : "All three")),
  );
  const config = {
    agents: [{ ...model.agent, skills: ["shop"], approve: ["shop_request"] }],
    skills: [service.skill],
    channels: [out.channel],
    webhooks: [hook("in", { digest: "1m", skills: ["shop"] })],
  };
  const [source, target] = [await startRouse(config), await startRouse(config)];
  for (const text of numbered(3)) await deliver(source, text);
  await source.advance(61_000, { hanging: ["Session webhook:in"] });
  await until(() => model.calls.length === 1);
  await source.api("POST", "/api/pause");
  await importInto(target, await exportOf(source));
  held.open();
  await source.advance(0);
  await importInto(target, await exportOf(source));
  expect(await target.messages("webhook:in")).toEqual(await source.messages("webhook:in"));

  await target.api("POST", "/api/resume");
  await target.advance(120_000);
  if (outcome === "asks") await decide(target, (await requests(target))[0]);
  await target.ended("webhook:in", 3);
  expect(out.texts.filter((text) => text === "All three")).toHaveLength(1);
  expect(service.writes).toHaveLength(outcome === "asks" ? 1 : 0);
});

test("a file that is cut off, edited or newer is refused with its line, before anything is changed", async () => {
  const { file, target } = await filled();
  const text = readFileSync(file, "utf8");
  const lines = text.trimEnd().split("\n");
  const cases = [
    [lines.slice(0, 3).join("\n"), "line 3: the file is cut off"],
    [text.slice(0, lines[0].length + 50), "line 2: the line is cut off"],
    [text.replaceAll("m1", "m9"), "line 3: the line was changed"],
    [lines.toSpliced(1, 1).join("\n"), "line 2: the line was changed, or one before it is missing"],
    [text + text, `line ${lines.length + 1}: there is more`],
    [text.replace('"version":2', '"version":3'), "line 1: its format is version 3"],
    ["{ cron: [] }", "line 1: this is no export"],
    [Buffer.from(text, "utf16le"), "in UTF-8"],
    ["", "is empty"],
  ];
  for (const [content, cause] of cases) {
    writeFileSync(file, content);
    expect(await target.cli(["import", file])).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  }
  expect((await target.api("GET", "/api/status")).paused).toBe(false);
  expect(await target.messages("webhook:in")).toEqual([]);

  writeFileSync(file, `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`);
  await importInto(target, file);
  expect(await target.messages("webhook:in")).toHaveLength(3);
});

test("an import that is interrupted can be run again, and an export that is leaves the last one", async () => {
  const { source, file, target } = await filled();
  await target.faults({ storage: "EventBus arrivals:main" });
  expect(await target.cli(["import", file])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("run the import again"),
  });
  await target.faults({ lostAnswer: "restore" });
  await target.restart();
  await importInto(target, file);
  expect(await viewOf(target)).toEqual(await viewOf(source));

  const whole = readFileSync(file, "utf8");
  await source.faults({ storage: "EventBus arrivals:main" });
  expect(await source.cli(["export", file])).toMatchObject({ code: 1 });
  expect([readFileSync(file, "utf8"), readdirSync(join(file, ".."))]).toEqual([whole, ["rouse.jsonl"]]);
});

test.runIf(runtime === "workerd")("import says how many rows it will write, and writes no more", async () => {
  const { file, target } = await filled(40);
  await target.tick();
  await viewOf(target);
  const { rows } = JSON.parse((await target.cli(["import", file, "--dry-run", "--json"])).stdout);
  expect(await target.messages("webhook:in")).toEqual([]);
  const { rowsWritten } = await spent(target, () => importInto(target, file));
  expect(rowsWritten).toBeLessThanOrEqual(rows);
  expect(rowsWritten).toBeGreaterThan(rows / 2);
});

test("import asks before it passes the day's quota", async () => {
  const { file } = await filled();
  const { url } = await webSite();
  // By the evening, their checks alone are reckoned to have taken the day's rows.
  const watches = numbered(40).map((id) => ({ id, type: "feed", url, every: "1m" }));
  const target = await startRouse({ webhooks: [hook()], watches }, { now: "2030-01-01T20:00:00Z" });
  expect(await target.cli(["import", file])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/nothing was imported.*--yes/),
  });
  expect((await target.api("GET", "/api/status")).paused).toBe(false);
  expect(await target.cli(["import", file, "--yes"])).toMatchObject({ code: 0 });
});
