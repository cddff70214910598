import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "dotenv";
import { expect, test } from "vitest";
import { parseDevVars } from "../../src/cli/dev-vars.ts";
import { status } from "../support/receiver.ts";
import { runCli, spawnCli, tempDir, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

test.each([
  ["KEY='ab#Kq93'", "ab#Kq93"],
  ['KEY="ab#Kq93"# note', "ab#Kq93"],
  ["KEY=ab # it's a note#1", "ab"],
  ["  export KEY = a=b$c\\d'e\r", "a=b$c\\d'e"],
  ["KEY: ab", "ab"],
  ["KEY=\n\u00a0\n# KEY=old\nKEY=new\nKEY=new", "new"],
  ['KEY="one\ntwo"\nOTHER=1', "one\ntwo"],
  ["KEY= # fill this in", ""],
])("%j is read as Wrangler reads it", (text, KEY) => {
  expect(parseDevVars(text, ".dev.vars")).toMatchObject({ KEY });
  expect(parseDevVars(text, ".dev.vars")).toEqual(parse(text));
});

test.each([
  ["KEY=ab#Kq93", "line 2: KEY would be cut at its #"],
  ["KEY=#Kq93", "line 2: KEY would be cut at its #"],
  ["KEY=a b#Kq93 # note", "line 2: KEY would be cut at its #"],
  ['KEY="Kq93', "line 2: the quotes around KEY's value do not match"],
  ['KEY="Kq93\nOTHER="1"', "line 2: the quotes around KEY's value do not match"],
  ["KEY='Kq'93'", "line 2: the quotes around KEY's value do not match"],
  ['KEY="Kq93";', "line 2: the quotes around KEY's value do not match, or text follows them"],
  ["KEY=“Kq93”", "line 2: KEY is in curly quotes"],
  ["KEY=ab\nKq93", "line 3: this is not NAME=value"],
  ["set KEY=Kq93", "line 2: this is not NAME=value"],
  ["KEY＝Kq93", "line 2: this is not NAME=value"],
  ["KEY=Kq93\rKEY=", "line 3: KEY is set again"],
])("%j is refused with its line, and without its value", (text, cause) => {
  const read = () => parseDevVars(`# Secrets\r\n${text}\n`, ".dev.vars");
  expect(read).toThrow(cause);
  expect(read).not.toThrow("Kq");
});

function project(config, devVars) {
  const cwd = tempDir();
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify(config));
  writeFileSync(join(cwd, ".dev.vars"), devVars);
  return cwd;
}

test("serve does not start with a secret that would be cut", async () => {
  const cwd = project({ webhooks: [{ id: "in", secret: "${HOOK_SECRET}" }] }, "HOOK_SECRET=ab#Kq93\n");
  expect(await runCli(["serve", "--port", "0"], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(".dev.vars, line 1: HOOK_SECRET would be cut"),
  });
});

test("the fix for a wrong key names the place that the key comes from", async () => {
  const { url } = await listen(() => status(401));
  const channel = (id) => ({ id, type: "webhook", url, headers: { authorization: `Bearer \${${id}}` } });
  const cwd = project({ channels: [channel("SAVED"), channel("EXPORTED")] }, "SAVED=wrong\nEXPORTED=right\n");
  const env = { ROUSE_TOKEN: "owner-token", EXPORTED: "wrong" };
  const server = await spawnCli(["serve", "--port", "0"], { cwd, env });
  const [, address] = await until(() => /listening on (\S+)/.exec(server.stdout), 90_000);
  const request = { method: "POST", headers: { authorization: "Bearer owner-token" } };
  const fixFor = async (id) => (await (await fetch(`${address}/api/doctor/channel:${id}`, request)).json()).fix;
  expect(await fixFor("SAVED")).toContain("set SAVED in .dev.vars");
  expect(await fixFor("EXPORTED")).toContain("set EXPORTED in the environment of `rouse serve`");
});
