import sqlite from "node-sqlite3-wasm";
import { expect, onTestFinished, test, vi } from "vitest";
import { Errands } from "../../src/durable/outbox.ts";
import { queueTable } from "../../src/durable/queue.ts";
import { RouseError } from "../../src/lib/errors.ts";
import { Store } from "../../src/platform/store.ts";
import { loadConfig } from "../../src/schema.ts";
import { sqlOn } from "../simulation/sql.ts";

// Through HTTP, each time-out would take 30 real seconds.
test("an errand outlasts a day of time-outs, and no more", async () => {
  const { sql, close } = sqlOn(new sqlite.Database(":memory:"));
  vi.useFakeTimers();
  onTestFinished(() => void [vi.useRealTimers(), close()]);
  const store = new Store(sql, [[queueTable("errands")]]);
  const errands = new Errands(loadConfig("{}", {}), store, () => Promise.reject(new RouseError("timeout", "late")));
  const start = Date.now();
  errands.add("desk", {}, start);
  for (let [work] = errands.work(); work; [work] = errands.work()) {
    vi.setSystemTime(work.due);
    await work.run();
  }
  expect(Math.round((Date.now() - start) / 3_600_000)).toBe(24);
});
