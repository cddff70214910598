import { parse } from "dotenv";
import { expect, test } from "vitest";
import { parseDevVars } from "../../src/cli/dev-vars.ts";
import { runCli } from "../support/rouse.ts";
import { project } from "./dev-vars-support.ts";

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

test("serve does not start with a secret that would be cut", async () => {
  const cwd = project({ webhooks: [{ id: "in", secret: "${HOOK_SECRET}" }] }, "HOOK_SECRET=ab#Kq93\n");
  expect(await runCli(["serve", "--port", "0"], { cwd })).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(".dev.vars, line 1: HOOK_SECRET would be cut"),
  });
});
