import { execFileSync } from "node:child_process";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, tempDir } from "../support/cli.ts";

function folderWith(files = {}) {
  const cwd = tempDir();
  for (const [name, content] of Object.entries(files)) writeFileSync(join(cwd, name), content);
  return {
    cwd,
    read: (name) => readFileSync(join(cwd, name), "utf8"),
    rouse: (args, env = {}) => runCli(args, { cwd, env }),
  };
}

test("init makes a project in the machine's zone, with every secret that it needs", async () => {
  const { cwd, read, rouse } = folderWith();
  expect((await rouse(["init"], { TZ: "Asia/Tokyo" })).code).toBe(0);
  expect(read("openclaw.json")).toContain('timezone: "Asia/Tokyo"');
  expect(read("wrangler.toml")).toContain('command = "npx --no rouse check --quiet"');
  expect(read("wrangler.toml")).toMatch(/global_fetch_strictly_public.*\[observability\].*invocation_logs = false/s);
  expect(read("src/index.ts")).toContain('from "rouse"');
  expect(statSync(join(cwd, ".dev.vars")).mode & 0o077).toBe(0);
  expect(JSON.parse((await rouse(["check", "--json"])).stdout)).toMatchObject({
    secrets: [
      { name: "ROUSE_TOKEN", set: true },
      { name: "GITHUB_WEBHOOK_SECRET", set: true },
    ],
    warnings: [],
  });
});

test("init overwrites nothing, and says when git would take the secrets", async () => {
  const { read, rouse } = folderWith({ "openclaw.json": "{}", ".gitignore": "dist/\n" });
  expect((await rouse(["init"])).stdout).toContain("add .dev.vars");
  expect([read("openclaw.json"), read(".gitignore")]).toEqual(["{}", "dist/\n"]);
});

test("check lists the secrets, and warns of a written one without showing it", async () => {
  const webhooks = [
    { id: "a", secret: "written-out" },
    { id: "b", secret: "${UNSET}" },
  ];
  const { code, stdout } = await folderWith({ "openclaw.json": JSON.stringify({ webhooks }) }).rouse(["check"]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/Warning: webhooks\[0\]\.secret.*UNSET +not set.*wrangler deploy --secrets-file \.dev\.vars/s);
  expect(stdout).not.toContain("written-out");
});

test("check reads .dev.vars as people type it, under the environment", async () => {
  const webhooks = [{ id: "a", secret: ["${ONE}", "${TWO}", "${THREE}"] }];
  const { rouse } = folderWith({
    "openclaw.json": JSON.stringify({ webhooks }),
    ".dev.vars": '\ufeffONE = 1\r\n  \r\nTWO="2" # note\r\nTHREE=\r\n',
  });
  const { entries } = JSON.parse((await rouse(["check", "--json"], { THREE: "3" })).stdout);
  expect(entries).toEqual([{ list: "webhooks", id: "a" }]);
});

test.each([
  [{}, /^rouse: openclaw\.json does not exist; run `rouse init`.*\n$/],
  [
    { "openclaw.json": "{}", ".dev.vars": Buffer.from("\ufeffROUSE_TOKEN=1\r\n", "utf16le") },
    /^rouse: .*\.dev\.vars is not UTF-8; save it as UTF-8\n$/,
  ],
  [{ "openclaw.json": "{ crons: [] }" }, /^rouse: openclaw\.json: unknown key "crons"; did you mean "cron"\?\n$/],
])("check fails in one line on %j", async (files, line) => {
  expect(await folderWith(files).rouse(["check"])).toMatchObject({ code: 1, stderr: expect.stringMatching(line) });
});

test("the JSON Schema describes the file as it is written", () => {
  execFileSync(process.execPath, ["scripts/build-schema.mjs"]);
  const { properties, required } = JSON.parse(readFileSync("dist/openclaw.schema.json", "utf8"));
  expect(required).toBeUndefined();
  expect(properties.cron.items).toMatchObject({ required: ["id", "message"], additionalProperties: false });
});

test("check gives every mistake a line, and lists them as data with --json", async () => {
  const config = {
    timezone: "Mars/Olympus",
    retentionDays: 1,
    cron: [
      { id: "a", schedule: "61 * * * *", message: "hi", agent: "nobody" },
      { id: "a", schedule: "@daily", message: "hi", nmae: "x", enabeld: true },
    ],
    webhooks: [{ id: "b", secret: "${S}", when: "payload.", replyTo: "nowhere" }],
  };
  const { rouse } = folderWith({ "openclaw.json": JSON.stringify(config) });
  const [text, json] = await Promise.all([rouse(["check"]), rouse(["check", "--json"])]);
  const { mistakes } = JSON.parse(json.stdout);
  expect(mistakes.map(({ path }) => path).sort()).toEqual([
    "cron[0].agent",
    "cron[0].schedule",
    "cron[1]",
    "cron[1]",
    "cron[1].id",
    "retentionDays",
    "timezone",
    "webhooks[0].replyTo",
    "webhooks[0].when",
  ]);
  expect(text.stderr).toBe(mistakes.map(({ path, cause }) => `rouse: openclaw.json: ${path}: ${cause}\n`).join(""));
  expect([text.code, json.code]).toEqual([1, 1]);
});

test("check warns of a pattern that only JavaScript can run", async () => {
  const matching = (id, pattern) => ({ id, secret: "${S}", when: `payload.title.matches("${pattern}")` });
  const webhooks = [matching("a", "^([a-z]+ ?)+$"), matching("b", "^(?!WIP)"), matching("c", '^" + "fix')];
  const { stdout } = await folderWith({ "openclaw.json": JSON.stringify({ webhooks }) }).rouse(["check", "--json"]);
  expect(JSON.parse(stdout).warnings).toEqual([
    expect.stringMatching(/^webhooks\[1\]\.when: .*not RE2/),
    expect.stringMatching(/^webhooks\[2\]\.when: .*not written out/),
  ]);
});
