import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { startRouse, tempDir } from "../support/rouse.ts";

const job = (id, more = {}) => ({
  id,
  name: id,
  schedule: { kind: "cron", expr: "0 9 * * *" },
  payload: { kind: "agentTurn", message: `Do ${id}` },
  ...more,
});

test("import reports every job in the file, and takes the sound ones in any spelling", async () => {
  const rouse = await startRouse({});
  const cwd = tempDir();
  const run = async (text) => {
    writeFileSync(join(cwd, "jobs.json"), text);
    const { stdout, stderr } = await rouse.cli(["cron", "import", "jobs.json", "--json"], { cwd });
    return stderr || JSON.parse(stdout).jobs.map(({ id, status, notes }) => `${status} ${id} ${notes}`);
  };
  const jobs = [
    job("daily-news-001", { name: "每日新闻" }),
    job("daily-news-002", { name: "晚间新闻" }),
    job("millis", { schedule: { kind: "at", atMs: Date.parse("2099-04-01T08:00Z") } }),
    job("string", { schedule: "0 7 * * *" }),
    job("london", { schedule: { kind: "cron", expr: "0 9 * * *", tz: "BST" } }),
    { id: "bare" },
    null,
  ];
  const lines = [
    /^added job-daily-ne /,
    /^added job-daily-news-002 /,
    /^added millis /,
    /^added string /,
    /^skipped london .*Europe\/London/,
    /^skipped job-bare .*schedule/,
    /^skipped job-/,
  ];
  const logged = (json) => `[plugins] loaded 3\n{"level":"info"}\n[]\n${json}\n[gateway] closed\n`;
  expect(await run(logged(JSON.stringify({ jobs }, null, 2)))).toEqual(
    lines.map((line) => expect.stringMatching(line)),
  );
  expect((await rouse.api("GET", "/api/cron")).jobs).toMatchObject([
    { message: "Do daily-news-001" },
    { message: "Do daily-news-002" },
    { id: "millis", nextRun: "2099-04-01T08:00:00.000Z" },
    { id: "string", schedule: "0 7 * * *" },
  ]);
  for (const again of [logged(JSON.stringify({ jobs })), JSON.stringify(jobs)]) {
    expect((await run(again)).filter((line) => line.startsWith("unchanged"))).toHaveLength(4);
  }
  expect(await run("no jobs here")).toMatch(/^rouse: cannot import jobs\.json/);
});
