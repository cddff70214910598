import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, startRouse, tempDir, until } from "../support/rouse.ts";

const now = "2031-01-01T07:30:00Z";

test("next needs no server, and ignores the host's zone", async () => {
  const args = ["cron", "next", "30 2 * * *", "--timezone", "Europe/Berlin", "--from", "2031-03-29", "--count", "2"];
  const [json, text, bad] = await Promise.all([
    runCli([...args, "--json"], { env: { TZ: "America/Los_Angeles" } }),
    runCli(args),
    runCli(["cron", "next", "0 0 * * 1#2"]),
  ]);
  expect(JSON.parse(json.stdout)).toEqual(["2031-03-29T01:30:00.000Z", "2031-03-30T01:00:00.000Z"]);
  expect(text.stdout).toMatch(/At 02:30 \(Europe\/Berlin\)\n2031-03-29 02:30 .*\n2031-03-30 03:00 /);
  expect(bad).toMatchObject({ code: 1, stderr: expect.stringMatching(/^.*"1#2" is not supported.*\n$/) });
});

test("a job is added, run, listed, paused, resumed and removed", async () => {
  const rouse = await startRouse({ timezone: "Asia/Shanghai" }, { now });
  const cron = async (...args) => (await rouse.cli(["cron", ...args])).stdout;
  expect(
    await cron("add", "--id", "todo", "--schedule", "0 23 * * *", "--message", "整理待办", "--agent", "relay"),
  ).toBe("Added todo. At 23:00 (Asia/Shanghai). Next run: 2031-01-01 23:00.\n");
  expect(await cron("trigger", "todo")).toContain("整理待办");
  await until(async () => (await rouse.api("GET", "/api/cron")).jobs[0].lastRun);
  expect(await cron("list")).toMatch(/todo +0 23 \* \* \* +At 23:00 +Asia\/Shanghai +2031-01-01 23:00 +done at 2031/);
  expect(JSON.parse(await cron("disable", "todo", "--json"))).toMatchObject({ enabled: false, nextRun: null });
  expect(await cron("enable", "todo")).toContain("Next run: 2031-01-01 23:00");
  await cron("remove", "todo");
  expect(JSON.parse(await cron("list", "--json"))).toEqual({ jobs: [] });
  expect(await rouse.cli(["cron", "trigger", "todo"])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/no job "todo".*rouse cron list/),
  });
});

test("import carries jobs over, says what differs, and can be run twice", async () => {
  const channels = [{ id: "team", type: "slack", url: "${SLACK_URL}" }];
  const rouse = await startRouse({ timezone: "Europe/Berlin", channels }, { now });
  const job = (name, schedule, more = {}) => ({
    id: "7e57ab1e-0000-4000-8000-000000000000",
    name,
    enabled: true,
    schedule,
    payload: { kind: "agentTurn", message: `Do ${name}` },
    ...more,
  });
  const anchorMs = Date.parse("2030-05-05T10:15Z");
  const jobs = [
    job("Café report", { kind: "cron", expr: "0 9 * * 1", tz: "Asia/Tokyo" }, { sessionTarget: "session:work" }),
    job("Café report", { kind: "cron", expr: "0 9 */10 * 5", staggerMs: 60_000 }, { delivery: { mode: "none" } }),
    job("backup", { kind: "every", everyMs: 4 * 3_600_000, anchorMs }, { enabled: false, failureAlert: {} }),
    job("plants", { kind: "every", everyMs: 7 * 86_400_000, anchorMs }, { agentId: "gardener" }),
    job("passport", { kind: "at", at: "2099-04-01T08:00:00.000Z" }, { delivery: { channel: "slack", to: "#a" } }),
    job("gone", { kind: "at", at: "2020-04-01T08:00:00.000Z" }),
    job("odd", { kind: "every", everyMs: 7 * 60_000 }),
    job("last-day", { kind: "cron", expr: "0 0 L * *" }),
    job("pulse", { kind: "every", everyMs: 60_000 }, { declarationKey: "heartbeat:x", payload: { kind: "heartbeat" } }),
  ];
  const cwd = tempDir();
  writeFileSync(join(cwd, "jobs.json"), `\ufeff${JSON.stringify({ jobs, hasMore: true })}\r\n`);
  writeFileSync(join(cwd, "other.json"), '{"tasks": [{"id": "x"}]}');
  const run = (...args) => rouse.cli(["cron", "import", ...args], { cwd });

  const { stdout } = await run("jobs.json", "--dry-run");
  expect(stdout).toMatch(/Dry run: 5 added, 0 unchanged, 4 skipped\.\n.*hasMore/);
  const first = JSON.parse((await run("jobs.json", "--json")).stdout).jobs;
  expect(first.map(({ id, status, notes }) => `${status} ${id}: ${notes.join("; ")}`)).toEqual(
    [
      /^added cafe-report: $/,
      /^added cafe-report-7e57ab1e: staggerMs.*no zone/,
      /^added backup: left out: failureAlert$/,
      /^added plants: there is no agent "gardener"/,
      /^added passport: delivery to slack #a: replies go to team$/,
      /^skipped gone: .*has passed/,
      /^skipped odd: .*every 7 minutes/,
      /^skipped last-day: .*not supported/,
      /^skipped pulse: .*OpenClaw's own/,
    ].map((line) => expect.stringMatching(line)),
  );
  expect((await run("jobs.json")).stdout).toContain("0 added, 5 unchanged, 4 skipped.");
  expect((await rouse.api("GET", "/api/cron")).jobs).toMatchObject([
    { id: "backup", schedule: "15 2-23/4 * * *", timezone: "UTC", enabled: false },
    { id: "cafe-report", name: "Café report", timezone: "Asia/Tokyo", sessionId: "work", message: "Do Café report" },
    { schedule: "0 9 1-31/10 * 5", timezone: "Europe/Berlin", replyTo: [] },
    { id: "passport", nextRun: "2099-04-01T08:00:00.000Z", replyTo: ["team"] },
    { id: "plants", nextRun: "2031-01-05T10:15:00.000Z" },
  ]);
  expect(await run("other.json")).toMatchObject({ code: 1, stderr: expect.stringContaining('list of "jobs"') });
});
