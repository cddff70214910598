import sqlite from "node-sqlite3-wasm";
import { expect, onTestFinished, test, vi } from "vitest";
import { Outbox } from "../../src/durable/outbox.ts";
import { queueTable } from "../../src/durable/queue.ts";
import { RouseError } from "../../src/lib/errors.ts";
import { Store } from "../../src/platform/store.ts";
import { loadConfig } from "../../src/schema.ts";
import { sqlOn } from "../simulation/sql.ts";

// Through HTTP, each time-out would take 30 real seconds.
test("a stored call outlasts time-outs for retentionDays, and no longer", async () => {
  const { sql, close } = sqlOn(new sqlite.Database(":memory:"));
  vi.useFakeTimers();
  onTestFinished(() => void [vi.useRealTimers(), close()]);
  const store = new Store(sql, [[queueTable("errands")]]);
  const send = () => Promise.reject(new RouseError("timeout", "late"));
  const outbox = new Outbox(loadConfig("{}", {}), store, "errands", { send });
  const start = Date.now();
  outbox.push("desk", {}, start);
  for (let [work] = outbox.sending(); work; [work] = outbox.sending()) {
    vi.setSystemTime(work.due);
    await work.run();
  }
  expect(Math.round((Date.now() - start) / 3_600_000)).toBe(7 * 24);
});
