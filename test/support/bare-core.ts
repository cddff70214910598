// For what takes too long, or cannot be arranged, through HTTP: the real core on SQLite, with the simulation's host.
import sqlite from "node-sqlite3-wasm";
import { onTestFinished } from "vitest";
import { invoke } from "../../src/platform/remote.ts";
import type { Core, ObjectHost, Platform, Sql } from "../../src/platform/types.ts";
import { sqlOn } from "../simulation/sql.ts";

export function database(): Sql {
  const { sql, close } = sqlOn(new sqlite.Database());
  onTestFinished(close);
  return sql;
}

export function platformWith(core: Core, env: Platform["env"]) {
  const platform: Omit<Platform, "connect"> = {
    env,
    kv: { get: async () => null, put: async () => {} },
    waitUntil: () => {},
    call: async (kind, _, method, args) =>
      kind === "Session" ? invoke(session, method, args) : { value: { mutes: [], followups: [] } },
  };
  const host: Partial<ObjectHost> = {
    name: "webhook:in",
    sql: database(),
    setAlarm: async () => {},
    chainDepth: () => 0,
  };
  const session = core.createObject("Session", host as ObjectHost, platform as Platform);
  return { platform, session };
}

export const config = JSON.stringify({ webhooks: [{ id: "in", provider: "bearer", secret: "${SECRET}" }] });
export const post = (secret: string, id: string) =>
  new Request("http://rouse.test/webhook/in", {
    method: "POST",
    headers: { authorization: `Bearer ${secret}`, "idempotency-key": id },
    body: "{}",
  });
