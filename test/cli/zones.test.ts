import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runCli, startRouse, tempDir, until } from "../support/rouse.ts";

test("commands print a moment in the config's zone, and name it", async () => {
  const cron = [{ id: "job", schedule: "0 8 1 6 *", message: "hi" }];
  const rouse = await startRouse({ timezone: "Asia/Tokyo", cron }, { now: "2031-01-01T07:00:00Z" });
  await rouse.api("POST", "/api/cron/job/trigger");
  const [{ id }] = await rouse.ended("cron:job", 1);
  await until(async () => (await rouse.api("GET", "/api/status")).triggers[0].last);
  for (const command of ["status", "messages list", `messages show ${id}`, "events list"]) {
    const { stdout } = await rouse.cli(command.split(" "), { env: { TZ: "America/Lima" } });
    expect.soft(stdout, command).toContain("2031-01-01 16:0");
    expect.soft(stdout, command).toContain("Asia/Tokyo");
  }
});

test("next takes the zone of the config, and lists a step that does not divide its field", async () => {
  const cwd = tempDir();
  writeFileSync(join(cwd, "openclaw.json"), '{ timezone: "Asia/Tokyo" }');
  const next = async (...args) => (await runCli(["cron", "next", ...args], { cwd })).stdout.split("\n")[0];
  expect(await next("*/45 * * * *")).toBe("At 0 and 45 minutes past the hour (Asia/Tokyo)");
  expect(await next("*/15 * * * *", "--timezone", "UTC")).toBe("Every 15 minutes (UTC)");
  expect(await next("0 */7 * * *")).toContain("00:00, 07:00, 14:00 and 21:00");
  expect(await next("0-59/45 * * * *")).not.toMatch(/every 45/i);
});

test("an abbreviation for a zone is refused for a new job, and loads from the file with a warning", async () => {
  const config = { timezone: "EST", cron: [{ id: "old", schedule: "@daily", message: "hi", timezone: "BST" }] };
  const rouse = await startRouse(config);
  for (const [timezone, likely] of Object.entries({
    BST: "Europe/London",
    est: "America/New_York",
    CEST: "Europe/Berlin",
  })) {
    const added = rouse.api("POST", "/api/cron", { id: "new", schedule: "@daily", message: "hi", timezone });
    await expect(added).rejects.toThrow(new RegExp(`400.*${likely}`));
  }
  expect((await rouse.cli(["cron", "list"])).stdout).toMatch(/Warning: old: .*Europe\/London/);

  const cwd = tempDir();
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify(config));
  const { code, stdout } = await runCli(["check"], { cwd });
  expect(code).toBe(0);
  expect(stdout).toMatch(/Warning: timezone: .*America\/New_York/);
  expect(stdout).toMatch(/Warning: cron\[0\]\.timezone: .*Europe\/London/);
});
