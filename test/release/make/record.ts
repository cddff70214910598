// Started by run.mjs. The release is used only as its owner would use it: through its command line and its API.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { tempDir } from "../../support/cli.ts";
import { until } from "../../support/until.ts";
import { filesIn, writeFiles } from "../support/fixtures.ts";
import { startOutside } from "../support/outside.ts";
import { link, serve } from "../support/serve.ts";
import { dump } from "../support/sql-dump.ts";
import { format, readAnswers } from "./answers.ts";
import { config } from "./config.ts";
import { leaveWork, troubles } from "./work.ts";

const { RELEASE_CHECKOUT: checkout, RELEASE_FOLDER: folder } = process.env;
const TOKEN = "test-token-0123456789abcdef";
const commit = execFileSync("git", ["rev-parse", "--short", "HEAD"], { cwd: checkout, encoding: "utf8" }).trim();

function init() {
  const project = tempDir();
  execFileSync(process.execPath, [join(checkout, "bin/rouse.js"), "init"], { cwd: project, env: { TZ: "UTC" } });
  return project;
}

function clientOf(url) {
  async function api(method, path, body?) {
    const headers = { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" };
    const response = await fetch(url + path, { method, headers, body: JSON.stringify(body) });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }
  return { url, api, fetch: (path, init) => fetch(url + path, init) };
}

/** Sessions report to the bus a little after each change, so the answers count once they hold still. */
const settledAnswers = (rouse) =>
  until(async () => {
    const answers = await readAnswers(rouse);
    await sleep(1000);
    return isDeepStrictEqual(answers, await readAnswers(rouse)) && answers;
  });

test("the project that init writes", () => {
  const files = filesIn(init());
  files[".dev.vars"] = files[".dev.vars"].replace(/^(\w+)=.+/gm, "$1=stand-in-for-$1");
  files["package.json"] = files["package.json"].replace(/"file:.+?"/, '"file:../rouse"');
  expect(JSON.stringify(files)).not.toContain(checkout);
  for (const [name, content] of Object.entries(files)) writeFiles(folder, { [`project/${name}.txt`]: content });
});

test.each(["workerd", "deno"])("the state on %s", async (runtime) => {
  const project = init();
  const configFile = { "openclaw.json": `${format(config)}\n` };
  writeFiles(project, { ...configFile, "src/index.ts": readFileSync("test/release/support/entry.ts") });
  link(project, checkout);
  const outside = await startOutside(troubles);
  const server = await serve(project, runtime, { ...outside.env, ROUSE_TOKEN: TOKEN });
  const rouse = clientOf(server.url);

  await leaveWork(rouse, outside);
  const answers = await settledAnswers(rouse);
  await server.stop("SIGKILL");
  const stoppedAt = new Date().toISOString();

  for (const [path, { messages }] of Object.entries(answers)) {
    if (path.startsWith("/api/messages?")) expect(messages, path).not.toEqual([]);
  }
  writeFiles(folder, {
    ...configFile,
    [`${runtime}.sql`]: dump(join(project, ".rouse")),
    [`${runtime}.json`]: `${format({ commit, stoppedAt, answers })}\n`,
  });
});
