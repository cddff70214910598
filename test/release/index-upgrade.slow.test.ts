// The upgrade that fills the index of messages, from a release's stored state with more added to it.
import { expect, test } from "vitest";
import { runtime, startRouse, tempDir, until } from "../support/rouse.ts";
import { readFixture } from "./support/fixtures.ts";
import { startOutside } from "./support/outside.ts";
import { restore } from "./support/sql-dump.ts";

const HOUR = 3_600_000;
const { stoppedAt, answers } = JSON.parse(readFixture("v2", `${runtime}.json`));

/** Runs `bus` in the bus's database, and `main` in that of the session main, before Rouse opens them. */
async function openWith({ bus = "", main = "" }) {
  const sections = readFixture("v2", `${runtime}.sql`)
    .split(/^(?=-- file: )/m)
    .map((section) => (section.includes("('rolledUp'") ? `${section}${bus}\n` : section))
    .map((section) => (section.includes("'webhook:in:bounced', 'dead'") ? `${section}${main}\n` : section));
  const stateDir = tempDir();
  restore(sections.join(""), stateDir, Date.now() + HOUR);
  const { env } = await startOutside();
  const options = { stateDir, env, now: stoppedAt, entry: "test/release/support/entry.ts" };
  return startRouse(readFixture("v2", "openclaw.json"), options);
}

const copies = (id, prefix, count) => `
  WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${count})
  INSERT INTO messages (id, status, lane, held_until, ended_at, progress, envelope, raw)
  SELECT '${prefix}' || i, status, lane, held_until, ended_at, progress,
    json_set(envelope, '$.message.id', '${prefix}' || i, '$.message.text', '${prefix}'), raw
  FROM n, messages WHERE id = '${id}';`;

async function countOf(rouse, query) {
  let count = 0;
  for (let cursor = ""; cursor !== null; ) {
    const page = await rouse.api("GET", `/api/messages?brief=true&${query}&cursor=${encodeURIComponent(cursor)}`);
    count += page.messages.length;
    cursor = page.nextCursor;
  }
  return count;
}

// Only Cloudflare has a daily limit on rows.
test.runIf(runtime === "workerd")("with half the day's rows gone, only history waits for midnight", async () => {
  const used = JSON.stringify({ day: stoppedAt.slice(0, 10), used: { rowsWritten: 51_000 }, alerted: [] });
  const rouse = await openWith({
    bus: `INSERT OR REPLACE INTO meta VALUES ('used', '${used}');`,
    main: copies("webhook:in:done", "ancient", 250) + copies("webhook:in:bounced", "failed", 250),
  });
  await until(async () => (await countOf(rouse, "status=dead&q=failed")) === 250);
  expect(await countOf(rouse, "q=ancient")).toBe(0);

  await rouse.restart();
  await rouse.advance(12 * HOUR);
  await until(async () => (await countOf(rouse, "q=ancient")) === 250);
});

test("deaths that were retried before the totals had counted them stay out of the totals", async () => {
  const rouse = await openWith({
    bus: "UPDATE meta SET value = json_set(value, '$.days[0].dead', -2) WHERE key = 'totals';",
  });
  expect(answers["/api/stats"].days[0].dead).toBe(2);
  expect((await rouse.api("GET", "/api/stats")).days[0].dead).toBe(0);
});
