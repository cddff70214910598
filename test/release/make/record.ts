// Started by run.mjs. The release is used only as its owner would use it: through its command line and its API.
import { execFile, execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual, promisify } from "node:util";
import { expect, test } from "vitest";
import { tempDir } from "../../support/cli.ts";
import { until } from "../../support/until.ts";
import { filesIn, writeFiles } from "../support/fixtures.ts";
import { MCP_TOKEN, startOutside } from "../support/outside.ts";
import { readRecords } from "../support/records.ts";
import { link, serve } from "../support/serve.ts";
import { startSite } from "../support/site.ts";
import { dump } from "../support/sql-dump.ts";
import { format, readAnswers } from "./answers.ts";
import { config } from "./config.ts";
import { config as pausedConfig } from "./paused/config.ts";
import * as paused from "./paused/work.ts";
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
const settled = (read) =>
  until(async () => {
    const answers = await read();
    await sleep(1000);
    return isDeepStrictEqual(answers, await read()) && answers;
  });

async function start(runtime, configText, env) {
  const project = init();
  writeFiles(project, { "openclaw.json": configText, "src/index.ts": readFileSync("test/release/support/entry.ts") });
  link(project, checkout);
  const server = await serve(project, runtime, { ...env, ROUSE_TOKEN: TOKEN, ROUSE_MCP_TOKEN: MCP_TOKEN });
  return { project, server, rouse: clientOf(server.url) };
}

test("the project that init writes", () => {
  const files = filesIn(init());
  files[".dev.vars"] = files[".dev.vars"].replace(/^(\w+)=.+/gm, "$1=stand-in-for-$1");
  files["package.json"] = files["package.json"].replace(/"file:.+?"/, '"file:../rouse"');
  expect(JSON.stringify(files)).not.toContain(checkout);
  for (const [name, content] of Object.entries(files)) writeFiles(folder, { [`project/${name}.txt`]: content });
});

test.each(["workerd", "deno"])("the state on %s", async (runtime) => {
  const configText = `${format(config)}\n`;
  const outside = await startOutside(troubles);
  const { project, server, rouse } = await start(runtime, configText, outside.env);

  await leaveWork(rouse, outside);
  const answers = await settled(() => readAnswers(rouse));
  await server.stop("SIGKILL");
  const stoppedAt = new Date().toISOString();

  for (const [path, { messages }] of Object.entries(answers)) {
    if (path.startsWith("/api/messages?")) expect(messages, path).not.toEqual([]);
  }
  writeFiles(folder, {
    "openclaw.json": configText,
    [`${runtime}.sql`]: dump(join(project, ".rouse")),
    [`${runtime}.json`]: `${format({ commit, stoppedAt, answers })}\n`,
  });
});

test.each(["workerd", "deno"])("the paused state on %s, and its export", async (runtime) => {
  const configText = `${format(pausedConfig)}\n`;
  const outside = await startOutside({ turn: paused.turn });
  const site = await startSite(paused.shop);
  const { project, server, rouse } = await start(runtime, site.configWith(configText), outside.env);

  await paused.leaveWork(rouse, { ...outside, site });
  const records = await settled(() => readRecords(rouse));
  const command = ["node_modules/.bin/rouse", "export", "export.jsonl", "--url", rouse.url];
  await promisify(execFile)(process.execPath, command, { cwd: project, env: { ROUSE_TOKEN: TOKEN } });
  expect(await rouse.api("GET", "/api/sessions/mid-write/messages/api:mid-write")).toMatchObject({
    steps: [{ calls: [{ result: null }] }],
  });
  await server.stop("SIGKILL");
  const stoppedAt = new Date().toISOString();

  writeFiles(join(folder, "paused"), {
    "openclaw.json": configText,
    [`${runtime}.sql`]: dump(join(project, ".rouse")),
    [`${runtime}.json`]: `${format({ commit, stoppedAt, records })}\n`,
    ...(runtime === "workerd" && { "export.jsonl": readFileSync(join(project, "export.jsonl")) }),
  });
});
