// What takes too long, or cannot be arranged, through HTTP: the real core on SQLite, with the simulation's host.
import sqlite from "node-sqlite3-wasm";
import { expect, onTestFinished, test } from "vitest";
import { createCore } from "../../src/core.ts";
import { Store } from "../../src/durable/store.ts";
import { invoke } from "../../src/platform/remote.ts";
import { sqlOn } from "../simulation/sql.ts";

function database() {
  const { sql, close } = sqlOn(new sqlite.Database());
  onTestFinished(close);
  return sql;
}

function platformWith(core, env) {
  const platform = {
    env,
    kv: { get: async () => null, put: async () => {} },
    waitUntil: () => {},
    call: async (kind, _, method, args) =>
      kind === "Session" ? invoke(session, method, args) : { value: { watched: false } },
  };
  const session = core.createObject(
    "Session",
    { name: "webhook:in", sql: database(), setAlarm: async () => {} },
    platform,
  );
  return { platform, session };
}

const config = JSON.stringify({ webhooks: [{ id: "in", provider: "bearer", secret: "${SECRET}" }] });
const post = (secret, id) =>
  new Request("http://rouse.test/webhook/in", {
    method: "POST",
    headers: { authorization: `Bearer ${secret}`, "idempotency-key": id },
    body: "{}",
  });

test("the 100,001st waiting message gets 429 with Retry-After, and nothing accepted is lost", async () => {
  const core = createCore({ config });
  const { platform, session } = platformWith(core, { SECRET: "secret" });
  for (let index = 0; index < 99_999; index++) {
    await session.accept(
      { message: { id: `m${index}`, chatId: "webhook:in", text: "" }, handling: { trigger: "webhook:in" } },
      "{}",
    );
  }
  expect((await core.fetch(post("secret", "last"), platform)).status).toBe(200);
  const refused = await core.fetch(post("secret", "over"), platform);
  expect([refused.status, refused.headers.get("retry-after")]).toEqual([429, "60"]);
  expect(await (await core.fetch(post("secret", "last"), platform)).json()).toMatchObject({ status: "duplicate" });
  expect(session.waiting("agent:relay")).toBe(100_000);
  await session.command("skip", "m0");
  expect((await core.fetch(post("secret", "over"), platform)).status).toBe(200);
});

test("a secret that changes while the isolate lives takes effect at once", async () => {
  const core = createCore({ config });
  const answer = async (env, secret) => (await core.fetch(post(secret, "1"), platformWith(core, env).platform)).status;
  expect(await answer({}, "old")).toBe(503);
  expect(await answer({ SECRET: "old" }, "old")).toBe(200);
  expect(await answer({ SECRET: "new" }, "old")).toBe(401);
});

test("a store takes each migration once, keeps its rows, and refuses a newer schema", () => {
  const sql = database();
  const first = ["CREATE TABLE notes (text TEXT)"];
  const second = ["ALTER TABLE notes ADD COLUMN read INTEGER DEFAULT 0"];
  new Store(sql, [first]).run("INSERT INTO notes VALUES ('kept')");
  expect(() => new Store(sql, [first, [...second, "not SQL"]])).toThrow("syntax error");
  new Store(sql, [first, second]);
  expect(new Store(sql, [first, second]).all("SELECT * FROM notes")).toEqual([{ text: "kept", read: 0 }]);
  expect(() => new Store(sql, [first])).toThrow("written by a newer Rouse");
});
