import { expect, test } from "vitest";
import { createCore } from "../../src/core.ts";
import { Store } from "../../src/platform/store.ts";
import { config, database, platformWith, post } from "../support/bare-core.ts";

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
