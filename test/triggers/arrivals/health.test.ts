import { join } from "node:path";
import { expect, test } from "vitest";
import { checkFilter } from "../../../src/triggers/filter-check.ts";
import { rss } from "../../stand-ins/site.ts";
import { deliver, hook, numbered } from "../../support/receiver.ts";
import { startRouse, tempDir, until } from "../../support/rouse.ts";
import { watching } from "../watch/support.ts";
import { arrivals, problems, recorded } from "./support.ts";

const HOUR = 3_600_000;
const now = "2030-01-01T00:00:00Z";

/** The causes of the open problems by subject, once all that is due has run. */
async function causes(rouse) {
  await rouse.advance(0);
  return Object.fromEntries((await problems(rouse)).map(({ subject, cause }) => [subject, cause]));
}

const post = (rouse, path, body = "{}", token = "hook-secret") =>
  rouse.fetch(`/webhook/${path}`, {
    method: "POST",
    headers: { "content-type": "application/json", ...(token && { authorization: `Bearer ${token}` }) },
    body,
  });

test("a hook that has only ever refused is a problem, whatever the reason", async () => {
  const webhooks = [
    ...["unsigned", "broken", "suffix", "opened", "working"].map((id) => hook(id)),
    hook("off", { secret: "${UNSET}" }),
    hook("codeless", { provider: "custom" }),
    hook("disabled", { enabled: false }),
  ];
  const rouse = await startRouse({ webhooks }, { now });
  await deliver(rouse, "passes", { to: "working" });
  const answers = [
    await post(rouse, "unsigned", "{}", null),
    await post(rouse, "broken", "{broken"),
    await post(rouse, "suffix/more"),
    await rouse.fetch("/webhook/opened"),
    await post(rouse, "working", "{}", null),
    await post(rouse, "off"),
    await post(rouse, "codeless"),
    await post(rouse, "disabled"),
  ];
  expect(answers.map(({ status }) => status)).toEqual([401, 400, 404, 404, 401, 503, 503, 404]);
  expect(await recorded(rouse, 8, "outcome=refused")).toHaveLength(8);
  expect(await causes(rouse)).toEqual({
    "webhook:unsigned": expect.stringContaining("missing"),
    "webhook:broken": expect.stringContaining("not valid JSON"),
    "webhook:suffix": expect.stringContaining("URL ends at"),
    "webhook:off": expect.stringContaining("UNSET is not set"),
    "webhook:codeless": expect.stringContaining("no sender"),
  });

  await rouse.restart({ env: { UNSET: "hook-secret" } });
  for (const to of ["unsigned", "broken", "suffix"]) await deliver(rouse, "passes", { to });
  await recorded(rouse, 4, "outcome=accepted");
  expect(Object.keys(await causes(rouse))).toEqual(["webhook:codeless"]);
});

test("each reason has its count, which outlasts a restart", async () => {
  const rouse = await startRouse(
    { webhooks: [hook(), hook("kinds", { when: "payload[payload.text]", keepFiltered: false })] },
    { now },
  );
  for (const _ of numbered(9)) await post(rouse, "in", "{}", "guess");
  for (const _ of numbered(2)) await post(rouse, "in", "{}", null);
  for (const text of numbered(30)) await deliver(rouse, text, { to: "kinds" });
  await recorded(rouse, 41);
  await rouse.restart();
  expect(await arrivals(rouse, "trigger=webhook:in")).toMatchObject([
    { count: 2, reason: expect.stringContaining("missing") },
    { count: 9, reason: expect.stringContaining("mismatch") },
  ]);
  const kinds = await arrivals(rouse, "trigger=webhook:kinds");
  expect(kinds).toHaveLength(21);
  expect(kinds[0]).toMatchObject({ count: 10, reason: "other reasons" });
});

test("a filter that keeps failing is a problem until it works or is changed", async () => {
  const config = (price) => ({
    webhooks: [
      hook("price", { when: price }),
      hook("typo", { when: "payload.mreged" }),
      hook("rule", { rules: [{ when: "payload.text > 3" }, {}] }),
      hook("mixed", { when: "payload.merged" }),
      hook("routed", { rules: [{ when: "payload.merged" }, {}] }),
      hook("changed", { when: "payload.n > 3" }),
    ],
  });
  const rouse = await startRouse(config("payload.text < 30.0"));
  await deliver(rouse, "29.00", { to: "price" });
  await deliver(rouse, "works", { to: "mixed", merged: false });
  await deliver(rouse, "works", { to: "changed", n: 1 });
  for (const to of ["typo", "rule", "mixed", "routed", "changed"])
    for (const text of numbered(3)) await deliver(rouse, text, { to, n: "1" });
  await recorded(rouse, 18);
  expect(await causes(rouse)).toEqual({
    "webhook:price": expect.stringContaining("put double() around it"),
    "webhook:typo": expect.stringContaining("mreged"),
    "webhook:rule": expect.stringContaining("rules[0].when"),
    "webhook:changed": expect.stringContaining("payload.n > 3"),
  });

  await rouse.restart({ config: config("double(payload.text) < 30.0") });
  await deliver(rouse, "works again", { to: "changed", n: 1 });
  await recorded(rouse, 19);
  expect(Object.keys(await causes(rouse)).sort()).toEqual(["webhook:rule", "webhook:typo"]);
});

const ROOTS = ["payload", "event", "now"];

test.each([
  ["timestamp(payload.at) - now < duration('1h')", "`now` is no timestamp"],
  ["payload.at < now", "`now` is no timestamp"],
  ["now.getHours() > 8", "`now` is no timestamp"],
  ["now.hours > 8", "hours"],
  ["now.hour == '8'", "int == string"],
  ["now.weekday == 1", "string == int"],
  ["now.weekday == 'Monday'", "MON"],
  ["!(now.weekday in ['SAT', 'sun'])", '"sun"'],
  ["event.action == 'closed'", "string"],
  ["duration(payload.age) > duration('1d')", "1d"],
  ["timestamp(payload.at) > timestamp('yesterday')", "timestamp"],
])("the filter %s can never work, and is refused", (when, cause) => {
  expect(checkFilter(when, ROOTS)).toContain(cause);
});

test.each([
  "now.hour == 8.0 && 30.0 != now.minute && now.hour in [8.0, 9.0] && now.hour > 7.5",
  "now.weekday in ['SAT', 'SUN'] || now.weekday == payload.day || now.hour == payload.hour",
  "event.startsWith('pull') && event in ['a', 'b'] && payload.weekday == 'Monday'",
  "timestamp(payload.at) - timestamp('2030-01-01T00:00:00Z') < duration('36h')",
])("the filter %s passes the check", (when) => {
  expect(checkFilter(when, ROOTS)).toBeUndefined();
});

test("expectEvery counts from the last arrival while a hook's secret is unset", async () => {
  const config = { webhooks: [hook("in", { secret: "${HOOK}", expectEvery: "25h" })] };
  const rouse = await startRouse(config, { env: { HOOK: "hook-secret" }, now });
  await deliver(rouse, "done");
  await recorded(rouse, 1);
  await rouse.advance(20 * HOUR);
  await rouse.restart({ env: { HOOK: undefined } });
  await rouse.tick();
  expect(await causes(rouse)).toEqual({});
  await rouse.advance(6 * HOUR);
  expect(await causes(rouse)).toEqual({ "webhook:in": expect.stringMatching(/2030-01-01 00:0.*HOOK is not set/) });
});

test("a move keeps the clocks of expectEvery, and the counts", async () => {
  const config = { webhooks: [hook("in", { expectEvery: "10d" }), hook("never", { expectEvery: "10d" })] };
  const source = await startRouse(config, { now });
  await deliver(source, "done");
  await recorded(source, 1);
  // The arrival is past its retention by the time of the move.
  await source.advance(9 * 24 * HOUR);
  for (const _ of numbered(3)) await post(source, "in", "{}", "guess");
  const counted = await recorded(source, 3);
  const file = join(tempDir(), "rouse.jsonl");
  expect(await source.cli(["export", file])).toMatchObject({ code: 0 });

  const target = await startRouse(config, { now: await source.now() });
  expect(await target.cli(["import", file, "--yes"])).toMatchObject({ code: 0 });
  await target.api("POST", "/api/resume");
  expect(await arrivals(target)).toEqual(counted);
  expect(await causes(target)).toEqual({});
  await target.advance(25 * HOUR);
  expect(Object.keys(await causes(target)).sort()).toEqual(["webhook:in", "webhook:never"]);
});

test("expectEvery leaves out the time in which a watch was paused", async () => {
  const { rouse, show } = await watching({ news: { type: "feed", every: "1h", expectEvery: "10h" } });
  await show("news", rss([]));
  await rouse.tick();
  await rouse.advance(4 * HOUR);
  await rouse.api("POST", "/api/pause");
  await rouse.advance(30 * HOUR);
  expect(await causes(rouse)).toEqual({});
  await rouse.api("POST", "/api/resume");
  await rouse.advance(5 * HOUR);
  expect(await causes(rouse)).toEqual({});
  await rouse.advance(2 * HOUR);
  await until(async () => (await causes(rouse))["watch:news"]?.includes("expectEvery is 10h"));
});
