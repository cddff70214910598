// Installs Rouse as a user would, from a tarball and from a git URL (the last commit), and runs it from each.
// With --newest-wrangler, it also bundles the Worker with wrangler's latest release.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { parseEnv, promisify } from "node:util";
import { sign } from "@octokit/webhooks-methods";

const root = fileURLToPath(new URL("..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "rouse-package-"));
const inherited = Object.entries(process.env).filter(([name]) => !/^(ROUSE_|GITHUB_WEBHOOK_SECRET)/.test(name));
const env = { ...Object.fromEntries(inherited), WRANGLER_SEND_METRICS: "false", CLOUDFLARE_CF_FETCH_ENABLED: "false" };

const run = async (cwd, command, ...args) => (await promisify(execFile)(command, args, { cwd, env })).stdout;
const npx = (cwd, ...args) => run(cwd, "npx", "--no", "--", ...args);

async function until(what, test) {
  for (let tries = 0; tries < 600; tries++) {
    if (await test()) return;
    await sleep(100);
  }
  assert.fail(`gave up waiting for ${what}`);
}

async function listen(handler) {
  const server = createServer(handler).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { server, port: server.address().port };
}

/** A cron job and a signed webhook each reach Slack. */
async function runMainJob(project) {
  const posts = [];
  const slack = await listen(async (request, response) => {
    posts.push(JSON.stringify(await json(request)));
    response.end("ok");
  });
  const spare = await listen();
  spare.server.close();
  const url = `http://127.0.0.1:${spare.port}`;

  const file = join(project, "openclaw.json");
  writeFileSync(file, readFileSync(file, "utf8").replace('// { id: "slack"', '{ id: "slack"'));
  const serve = spawn(process.execPath, ["node_modules/.bin/rouse", "serve", "--port", String(spare.port)], {
    cwd: project,
    env: { ...env, SLACK_WEBHOOK_URL: `http://127.0.0.1:${slack.port}/services/T0/B0/hook` },
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(serve, "exit");
  try {
    await until("rouse serve", async () => (await fetch(`${url}/health`).catch(() => undefined))?.ok);
    assert.match(await npx(project, "rouse", "cron", "trigger", "morning-briefing", "--url", url), /Good morning/);

    const { GITHUB_WEBHOOK_SECRET } = parseEnv(readFileSync(join(project, ".dev.vars"), "utf8"));
    const body = JSON.stringify({
      action: "closed",
      pull_request: { merged: true, title: "Ship it" },
      repository: { full_name: "example/app" },
    });
    const headers = {
      "content-type": "application/json",
      "x-github-event": "pull_request",
      "x-github-delivery": crypto.randomUUID(),
      "x-hub-signature-256": await sign(GITHUB_WEBHOOK_SECRET, body),
    };
    const answer = await fetch(`${url}/webhook/github-pr-merged`, { method: "POST", headers, body });
    assert.equal((await answer.json()).status, "accepted");
    for (const words of ["Good morning", "Ship it"]) {
      await until(`"${words}" in Slack`, () => posts.some((post) => post.includes(words)));
    }
  } finally {
    serve.kill();
    await exited;
    slack.server.close();
  }
}

/** All that package.json lists is there, and so is each page that the README links to. */
function checkFiles(installed) {
  const read = (file) => readFileSync(join(installed, file), "utf8");
  const links = [...read("README.md").matchAll(/\]\((?!\w+:)([^)#]+)/g)].map(([, path]) => path);
  const missing = [...JSON.parse(read("package.json")).files, ...links].filter(
    (path) => !existsSync(join(installed, path)),
  );
  assert.deepEqual(missing, []);
}

/** `rouse setup` for both hosts. The tests have the stand-ins that it needs, and leave the folder as they found it. */
async function trySetup(project) {
  const args = ["vitest", "run", "--mode", "volume", "test/cli/setup", "-t", "from an empty folder"];
  const tests = spawn("npx", args, { cwd: root, env: { ...env, ROUSE_INSTALLED: project }, stdio: "inherit" });
  assert.deepEqual(await once(tests, "exit"), [0, null]);
}

async function tryInstall(name, spec) {
  const project = join(scratch, name);
  mkdirSync(project);
  await run(project, "npm", "install", "--prefix", ".", "--no-audit", "--no-fund", "--prefer-offline", spec);
  if (name === "tarball") await trySetup(project);
  await npx(project, "rouse", "init");
  const schema = JSON.parse(readFileSync(join(project, "node_modules/rouse/dist/openclaw.schema.json"), "utf8"));
  assert.ok(schema.properties.cron);
  checkFiles(join(project, "node_modules/rouse"));
  await runMainJob(project);

  const dryRun = ["deploy", "--dry-run"];
  assert.match(await npx(project, "wrangler", ...dryRun), /Total Upload/);
  if (process.argv.includes("--newest-wrangler")) {
    assert.match(await run(project, "npx", "--yes", "wrangler@latest", ...dryRun), /Total Upload/);
  }

  writeFileSync(join(project, "openclaw.json"), '{ cron: [{ id: "a", schedule: "61 * * * *", message: "Hi" }] }');
  await assert.rejects(npx(project, "wrangler", ...dryRun), ({ stdout, stderr }) =>
    (stdout + stderr).includes("cron[0].schedule"),
  );
  console.log(`${name}: installed, ran the main job, bundled, and refused a broken config`);
}

try {
  const packed = await run(root, "npm", "pack", "--silent", "--pack-destination", scratch);
  await tryInstall("tarball", join(scratch, packed.trim().split("\n").at(-1)));
  await tryInstall("git", `git+${pathToFileURL(root).href.replace(/\/$/, "")}`);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
