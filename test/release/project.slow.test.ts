// A project that a release's `rouse init` wrote works unchanged with today's Rouse.
import { execFile } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { sign } from "@octokit/webhooks-methods";
import { parse } from "dotenv";
import { beforeAll, describe, expect, test } from "vitest";
import { runtime, tempDir, until } from "../support/rouse.ts";
import { projectFiles, readFixture, versions, writeFiles } from "./support/fixtures.ts";
import { link, serve } from "./support/serve.ts";

/** Returns what the command printed, and throws with that if it fails. */
async function run(cwd, script, args = [], env = {}) {
  const options = { cwd, env: { PATH: process.env.PATH, HOME: cwd, ...env } };
  const { stdout } = await promisify(execFile)(process.execPath, [script, ...args], options).catch((error) => {
    throw new Error(error.message + error.stdout);
  });
  return stdout;
}

let rouseDir: string;

// Built in a copy, since `dist/` may be out of date, and other tests read it meanwhile.
beforeAll(async () => {
  rouseDir = mkdtempSync(join(tmpdir(), "rouse-"));
  const { files } = JSON.parse(readFileSync("package.json", "utf8"));
  for (const name of [...files, "package.json", "tsconfig.json", "scripts"]) {
    if (name !== "dist" && existsSync(name)) cpSync(name, join(rouseDir, name), { recursive: true });
  }
  symlinkSync(resolve("node_modules"), join(rouseDir, "node_modules"));
  await run(rouseDir, "scripts/build.mjs");
  return () => rmSync(rouseDir, { recursive: true });
});

describe.each(versions)("the project of %s", (version) => {
  const files = projectFiles(version);

  function install() {
    const project = tempDir();
    writeFiles(project, files);
    link(project, rouseDir);
    return project;
  }

  test("is bundled by wrangler, with each class that its wrangler.toml names", async () => {
    const wrangler = resolve("node_modules/wrangler/bin/wrangler.js");
    // The banner and npm would each look for a newer version of themselves.
    const offline = {
      WRANGLER_SEND_METRICS: "false",
      WRANGLER_HIDE_BANNER: "true",
      CLOUDFLARE_CF_FETCH_ENABLED: "false",
      npm_config_update_notifier: "false",
      npm_config_offline: "true",
    };
    expect(await run(install(), wrangler, ["deploy", "--dry-run"], offline)).toContain("Total Upload");
  });

  test("passes a strict type check, with code that uses every published type", async () => {
    const project = install();
    const compilerOptions = { strict: true, noEmit: true, module: "Preserve", resolveJsonModule: false, types: [] };
    writeFiles(project, {
      "tsconfig.json": JSON.stringify({ compilerOptions, include: ["src"] }),
      // `rouse init` sets up no type check, so an owner who wants one has had to write this.
      "src/config.d.ts": 'declare module "*/openclaw.json" { const text: string; export default text; }',
      // The releases so far export the same types.
      "src/types.ts": readFixture("v1", "types.ts"),
    });
    expect(await run(project, resolve("node_modules/typescript/bin/tsc"))).toBe("");
  });

  test("is served, and takes a cron run and a signed webhook", async () => {
    const project = install();
    const { ROUSE_TOKEN, GITHUB_WEBHOOK_SECRET } = parse(files[".dev.vars"]);
    const { url } = await serve(project, runtime);
    const trigger = ["cron", "trigger", "morning-briefing", "--url", url];
    expect(await run(project, "node_modules/.bin/rouse", trigger)).toContain("Good morning");

    const pull_request = { merged: true, title: "Ship it" };
    const body = JSON.stringify({ action: "closed", pull_request, repository: { full_name: "example/app" } });
    const headers = {
      "content-type": "application/json",
      "x-github-event": "pull_request",
      "x-github-delivery": "1",
      "x-hub-signature-256": await sign(GITHUB_WEBHOOK_SECRET, body),
    };
    const answer = await fetch(`${url}/webhook/github-pr-merged`, { method: "POST", headers, body });
    expect(await answer.json()).toMatchObject({ status: "accepted" });
    const message = await until(async () => {
      const path = "/api/sessions/webhook:github-pr-merged/messages?status=done";
      const list = await fetch(url + path, { headers: { authorization: `Bearer ${ROUSE_TOKEN}` } });
      return (await list.json()).messages[0];
    });
    expect(message.reply).toBe("Merged: Ship it in example/app");
  });
});
