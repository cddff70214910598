import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { post, rss } from "../../stand-ins/site.ts";
import { runCli, tempDir } from "../../support/rouse.ts";
import { watching } from "./support.ts";

const url = "https://blog.test/releases/of/the/project.atom";

function checkConfig(config) {
  const cwd = tempDir();
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify(config));
  return runCli(["check", "--json"], { cwd }).then(({ stdout }) => JSON.parse(stdout));
}

test("rouse check refuses a bad selector, path, interval or address", async () => {
  const alone = [
    ["select", { type: "page", select: "div[" }],
    ["select", { type: "page", select: "div >" }],
    ["ignore", { type: "page", ignore: "p:shiny" }],
    ["items", { type: "json", items: "a..b" }],
    ["items", { type: "json", items: "$.a" }],
    ["select", { type: "json", select: "a[*]" }],
    ["every", { type: "feed", every: "30s" }],
    ["every", { type: "feed", every: "often" }],
    ["when", { type: "feed", when: "change.after == 1" }],
  ];
  const together = [
    ["select", { type: "json", items: "", select: "a" }],
    ["key", { type: "json", key: "no" }],
    ["when", { type: "json", when: "item.id == 1" }],
    ["rules[1].when", { type: "json", items: "", rules: [{ when: "item.id == 1" }, { when: "change.after == 1" }] }],
    ["messageTemplate", { type: "page", messageTemplate: "{item.title}" }],
  ];
  for (const [cases, top] of [
    [alone, { url: "http://rouse.test" }],
    [together, {}],
  ]) {
    const watches = cases.map(([, entry], at) => ({ id: `w${at}`, url, ...entry }));
    const { mistakes } = await checkConfig({ ...top, watches });
    const paths = cases.map(([key], at) => `watches[${at}].${key}`);
    expect(mistakes.map(({ path }) => path)).toEqual([...Object.keys(top), ...paths]);
  }
});

test("rouse check warns when checks would take over half of the Free plan's writes", async () => {
  const warnings = async (count, every) => {
    const watches = Array.from({ length: count }, (_, at) => ({ id: `w${at}`, type: "feed", url, every }));
    return (await checkConfig({ url: "http://localhost:18789", watches })).warnings;
  };
  expect(await warnings(50, "15m")).toEqual([]);
  expect(await warnings(10, "1m")).toEqual([expect.stringContaining("14400 checks a day take up to 58%")]);
});

test("rouse watch lists and checks, a dry run stores nothing, and checks that race find a change once", async () => {
  const entries = { blog: { type: "feed" }, page: { type: "page" }, paused: { type: "feed", enabled: false } };
  const { site, rouse, show, check } = await watching(entries);
  await show("blog", rss([]));
  site.pages.blog = rss([post(1)]);
  expect((await rouse.cli(["watch", "check", "blog", "--dry-run"])).stdout).toMatch(/It sees 1 item.\n.*Post 1/);
  expect((await rouse.cli(["watch", "check", "blog"])).stdout).toBe("Found 1 new.\n");
  expect(await rouse.cli(["watch", "check", "page"])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("404"),
  });
  expect((await rouse.cli(["watch", "list"])).stdout).toMatch(
    /blog +feed +15m .* ok\npage .*HTTP 404.*\npaused .*disabled/,
  );
  expect([await check("paused"), await check("blog", { dryrun: true })]).toMatchObject([
    { error: { code: "not_found" } },
    { error: { code: "bad_request" } },
  ]);

  await show("page", "<p>Old");
  site.pages.page = "<p>New";
  expect(await check("page", { dryRun: true })).toEqual({ text: "New" });
  const racing = await Promise.all([check("page"), check("page"), check("page")]);
  expect(racing.map(({ found }) => found).sort()).toEqual([0, 0, 1]);
});
