// For what takes too long, or cannot be arranged, through HTTP: the real core on SQLite, with the simulation's host.
import sqlite from "node-sqlite3-wasm";
import { onTestFinished } from "vitest";
import { invoke } from "../../src/platform/remote.ts";
import { sqlOn } from "../simulation/sql.ts";

export function database() {
  const { sql, close } = sqlOn(new sqlite.Database());
  onTestFinished(close);
  return sql;
}

export function platformWith(core, env) {
  const platform = {
    env,
    kv: { get: async () => null, put: async () => {} },
    waitUntil: () => {},
    call: async (kind, _, method, args) =>
      kind === "Session" ? invoke(session, method, args) : { value: { isFollowed: false } },
  };
  const session = core.createObject(
    "Session",
    { name: "webhook:in", sql: database(), setAlarm: async () => {}, chainDepth: () => 0 },
    platform,
  );
  return { platform, session };
}

export const config = JSON.stringify({ webhooks: [{ id: "in", provider: "bearer", secret: "${SECRET}" }] });
export const post = (secret, id) =>
  new Request("http://rouse.test/webhook/in", {
    method: "POST",
    headers: { authorization: `Bearer ${secret}`, "idempotency-key": id },
    body: "{}",
  });
