import sqlite from "node-sqlite3-wasm";
import { expect, onTestFinished, test } from "vitest";
import { ARRIVAL_MIGRATIONS } from "../../../src/triggers/arrivals/migrations.ts";
import { hook } from "../../support/receiver.ts";
import { startRouse } from "../../support/rouse.ts";
import { arrivals, problems } from "./support.ts";

const HOUR = 3_600_000;
const START = Date.parse("2030-01-01T00:00:00Z");

/** Rows as version 1 of the store and of an export have them. */
const ROWS = [
  { outcome: "accepted", count: null, reason: null },
  { outcome: "accepted", count: null, reason: null },
  { outcome: "filtered", count: null, reason: "no rule matches" },
  { outcome: "refused", count: 9, reason: "token mismatch" },
].map((row, index) => {
  const at = START + index;
  return { seq: at * 100, key: `k${index}`, trigger: "webhook:in", at, bytes: 0, event: "", ...row };
});

test("the migration keeps the counts, a wrong secret and the clock of expectEvery", () => {
  const db = new sqlite.Database();
  onTestFinished(() => db.close());
  db.exec(["CREATE TABLE meta (key TEXT PRIMARY KEY, value TEXT NOT NULL)", ...ARRIVAL_MIGRATIONS[0]].join(";"));
  for (const row of ROWS)
    db.run(
      `INSERT INTO arrivals (${Object.keys(row)}) VALUES (${Object.keys(row).map(() => "?")})`,
      Object.values(row),
    );
  const signs = {
    "webhook:in": { secret: { checksum: "a" }, expected: { since: START - HOUR } },
    "webhook:wrong": { secret: { checksum: "b", mismatch: 'a "reason"' } },
    "watch:quiet": { expected: { since: START, isMissed: true } },
  };
  db.run(
    "INSERT INTO meta VALUES ('signs', ?), ('used', '{}'), ('count:webhook:in refused', '1')",
    JSON.stringify(signs),
  );
  db.exec(ARRIVAL_MIGRATIONS[1].join(";"));

  expect(db.all("SELECT outcome, kept, count FROM counters ORDER BY seq")).toEqual([
    { outcome: "accepted", kept: 1, count: 2 },
    { outcome: "filtered", kept: 1, count: 1 },
    { outcome: "refused", kept: 0, count: 9 },
  ]);
  expect(Object.fromEntries(db.all("SELECT * FROM meta").map(({ key, value }) => [key, JSON.parse(value)]))).toEqual({
    "health:webhook:in": { secret: { checksum: "a" }, expected: { since: START - HOUR, lastAt: START + 1 } },
    "health:webhook:wrong": { secret: { checksum: "b", refusal: { proof: "mismatch", reason: 'a "reason"' } } },
    "health:watch:quiet": signs["watch:quiet"],
  });
});

test("the records of an older export import once, with their counts and the last arrival's time", async () => {
  const rouse = await startRouse({ webhooks: [hook("in", { expectEvery: "25h" })] }, { now: START + 20 * HOUR });
  const records = [
    ...ROWS.map((data) => ({ type: "arrival", data })),
    { type: "room", data: { key: "used", value: { day: "2030-01-01", today: {}, bytes: {} } } },
  ];
  const restore = () => rouse.api("POST", "/api/import/records?kind=arrivals&name=main", records);
  expect([await restore(), await restore()]).toEqual([{ changed: 4 }, { changed: 0 }]);
  expect((await arrivals(rouse)).map(({ count }) => count)).toEqual([9, undefined, undefined, undefined]);
  expect((await rouse.api("GET", "/api/arrivals/summary")).triggers).toMatchObject({
    "webhook:in": { accepted: 2, filtered: 1, refused: 9, lastReason: "token mismatch" },
  });
  await rouse.advance(6 * HOUR);
  expect(await problems(rouse)).toMatchObject([{ cause: expect.stringContaining("since 2030-01-01 00:00") }]);
});
