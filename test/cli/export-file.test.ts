import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { runCli, spawnCli, startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { exportOf, importInto, newFile } from "./moving-support.ts";

test("a pipe or a folder is refused before anything is changed, and a link is followed", async () => {
  const rouse = await startRouse({});
  const pipe = newFile();
  execFileSync("mkfifo", [pipe]);
  for (const command of ["export", "import"]) {
    expect(await rouse.cli([command, pipe])).toMatchObject({ code: 1, stderr: expect.stringContaining("is a pipe") });
    expect((await rouse.cli([command, dirname(pipe)])).stderr).toContain("is a folder");
  }
  expect(lstatSync(pipe).isFIFO()).toBe(true);
  expect((await rouse.api("GET", "/api/status")).paused).toBe(false);

  const [file, link] = [newFile(), newFile()];
  writeFileSync(file, "older");
  symlinkSync(file, link);
  await exportOf(rouse, link);
  expect(readFileSync(file, "utf8")).toContain("rouse-export");
});

test("an export that is stopped leaves only the older file", async () => {
  const rouse = await startRouse({});
  const file = newFile();
  writeFileSync(file, "older");
  await rouse.faults({ held: "dump" });
  const command = await spawnCli(["export", file], { env: { ROUSE_URL: rouse.url, ROUSE_TOKEN: rouse.token } });
  await until(() => readdirSync(dirname(file)).length === 2);
  expect(await command.stop("SIGINT")).not.toBe(0);
  await rouse.faults({});
  expect([readFileSync(file, "utf8"), readdirSync(dirname(file))]).toEqual(["older", ["rouse.jsonl"]]);
});

test("another service's 200 is not taken for Rouse's", async () => {
  const file = await exportOf(await startRouse({}));
  const env = { ROUSE_URL: (await listen(() => Response.json({ ok: true }))).url, ROUSE_TOKEN: "token" };
  for (const args of [["export", file], ["import", file], ["pause"], ["resume"]])
    expect(await runCli(args, { env })).toMatchObject({ code: 1, stderr: expect.stringContaining("not answer like") });
});

test("Unicode's line separators in a text do not break its line", async () => {
  const [source, target] = [await startRouse({}), await startRouse({})];
  const text = "one\u2028two\u2029three";
  await source.send(text);
  await source.ended("main");
  const file = await exportOf(source);
  expect(readFileSync(file, "utf8")).not.toMatch(/[\u2028\u2029]/);
  await importInto(target, file);
  expect(await target.messages("main")).toMatchObject([{ text }]);
});
