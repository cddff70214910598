import { resolve } from "node:path";
import { expect, test } from "vitest";
import { readFixture } from "../../release/support/fixtures.ts";
import { restore } from "../../release/support/sql-dump.ts";
import { runtime, startRouse, tempDir } from "../../support/rouse.ts";

const fixture = (name) => readFixture("v2", `paused/${name}`);

test.each(["storage", "export"])("the fenced jobs in a release's %s become reminders", async (source) => {
  const stateDir = tempDir();
  if (source === "storage") restore(fixture(`${runtime}.sql`), stateDir, Date.now());
  const rouse = await startRouse({}, { stateDir, now: JSON.parse(fixture("workerd.json")).stoppedAt });
  if (source === "export") {
    await rouse.api("POST", "/api/pause");
    expect(await rouse.cli(["import", resolve("test/release/v2/paused/export.jsonl")])).toMatchObject({ code: 0 });
  }
  const { jobs } = await rouse.api("GET", "/api/cron");
  expect(jobs.map(({ id, reminder, isFenced, madeBy }) => [id, reminder, isFenced, madeBy])).toEqual([
    ["after-reading", false, false, "owner"],
    ["by-mcp", true, true, "mcp"],
    ["by-trigger", true, true, "webhook:skilled"],
    ["clean", false, false, "owner"],
    ["fenced", true, true, "owner"],
  ]);
});
