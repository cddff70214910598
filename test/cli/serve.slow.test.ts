import { once } from "node:events";
import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join, resolve } from "node:path";
import { sign } from "@octokit/webhooks-methods";
import { describe, expect, onTestFinished, test } from "vitest";
import { runCli, runtime, spawnCli, tempDir, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

function project(config = {}) {
  const cwd = tempDir();
  writeFileSync(join(cwd, "openclaw.json"), JSON.stringify(config));
  return cwd;
}

/** A project whose entry, at `main`, has an agent of its own. */
function projectWithEntry(main) {
  const cwd = project({ agents: [{ id: "mine", type: "custom" }] });
  const entry = readFileSync("src/index.ts", "utf8")
    .replace("./rouse.ts", resolve("src/rouse.ts"))
    .replace("{ config }", '{ config, agents: { mine: { run: async () => "my own code" } } }');
  mkdirSync(join(cwd, "src"));
  writeFileSync(join(cwd, main), entry);
  return cwd;
}

const isDown = (url) => fetch(`${url}/health`).then(() => false, Boolean);

describe(`on ${runtime}`, () => {
  async function serve(cwd, port = "0") {
    const server = await spawnCli(["serve", "--runtime", runtime, "--port", port], { cwd });
    await until(() => server.stdout.includes("Try:") || server.child.exitCode !== null);
    expect(server.stderr).toBe("");
    return Object.assign(server, { url: /listening on (\S+)/.exec(server.stdout)[1] });
  }

  test("a first run makes its secrets, runs the command that it suggests, and keeps its state to itself", async () => {
    const cwd = project({ cron: [{ id: "briefing", schedule: "0 8 1 1 *", message: "Good morning" }] });
    writeFileSync(join(cwd, ".dev.vars"), "OTHER=kept");
    const server = await serve(cwd);

    const secrets = readFileSync(join(cwd, ".dev.vars"), "utf8");
    expect(secrets).toMatch(/^OTHER=kept\nROUSE_TOKEN=\w{64}\nGITHUB_WEBHOOK_SECRET=\w{64}\n$/);
    expect(readFileSync(join(cwd, ".gitignore"), "utf8")).toContain(".dev.vars");
    expect(statSync(join(cwd, ".rouse")).mode & 0o077).toBe(0);
    expect(server.stdout).toMatch(/briefing.*next \d{4}-01-01 08:00/);
    expect(server.stdout).not.toMatch(/\w{64}/);

    const suggested = /Try: npx rouse (.+)/.exec(server.stdout)[1].split(" ");
    expect(await runCli(suggested, { cwd })).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("Good morning"),
    });
    await until(() => /message:done.*cron:briefing.*Good morning/.test(server.stdout));

    const second = await runCli(["serve", "--runtime", runtime, "--port", "0"], { cwd });
    expect(second).toMatchObject({ code: 1, stderr: expect.stringMatching(/^rouse: another .*--state\n$/) });
    expect(await server.stop()).toBe(0);
  });

  test("after kill -9 with a backlog, every acknowledged message arrives in order with no new request", async () => {
    const arrived = [];
    let stalled = true;
    const channel = await listen(async (request) => {
      if (stalled) await new Promise(() => {});
      arrived.push((await request.json()).text);
      return new Response("ok");
    });
    const cwd = project({
      webhooks: [{ id: "hook", secret: "hook-secret", messageTemplate: "number {payload.n}" }],
      channels: [{ id: "out", type: "webhook", url: channel.url }],
    });
    const server = await serve(cwd);
    const deliver = async (n) => {
      const body = JSON.stringify({ n });
      const headers = {
        "content-type": "application/json",
        "x-github-event": "push",
        "x-github-delivery": `delivery-${n}`,
        "x-hub-signature-256": await sign("hook-secret", body),
      };
      return (await fetch(`${server.url}/webhook/hook`, { method: "POST", headers, body })).json();
    };
    const numbers = [...Array(60).keys()];
    for (const n of numbers) expect(await deliver(n)).toMatchObject({ status: "accepted" });

    await server.stop("SIGKILL");
    await until(() => isDown(server.url));
    stalled = false;
    await serve(cwd, new URL(server.url).port);

    await until(() => arrived.length >= numbers.length);
    expect(arrived).toEqual(numbers.map((n) => `number ${n}`));
    expect(await deliver(59)).toMatchObject({ status: "duplicate" });
  });

  test("leaves no process behind when it is stopped as it starts", async () => {
    const server = await spawnCli(["serve", "--runtime", runtime, "--port", "0"], { cwd: project() });
    server.child.stdout.on("data", () => server.stdout.includes("Try:") && server.stop());
    expect(await server.exited).toBe(0);
    await until(() => isDown(/listening on (\S+)/.exec(server.stdout)[1]));
  });

  test("runs the project's own entry", async () => {
    const cwd = projectWithEntry("src/index.ts");
    writeFileSync(join(cwd, "wrangler.toml"), readFileSync("wrangler.toml"));
    const { url } = await serve(cwd);
    expect((await runCli(["send", "hello", "--url", url], { cwd })).stdout).toBe("my own code\n");
  });
});

describe("the Wrangler config", () => {
  async function replyIn(cwd, env = {}, warning = "") {
    const server = await spawnCli(["serve", "--port", "0"], { cwd, env });
    await until(() => server.stdout.includes("Try:") || server.child.exitCode !== null);
    expect(server.stderr).toBe(warning);
    const [, url] = /listening on (\S+)/.exec(server.stdout);
    return (await runCli(["send", "hello", "--url", url], { cwd })).stdout;
  }

  test("names the entry also as wrangler.jsonc, with no warning and no request", async () => {
    const cwd = projectWithEntry("src/mine.ts");
    const config = `{
      // "main": "src/old.ts",
      "main": "src/mine.ts",
      "rules": [{ "type": "Text", "globs": ["**/openclaw.json"] }],
      "key_of_a_newer_wrangler": true,
    }`;
    writeFileSync(join(cwd, "wrangler.jsonc"), config);
    let connections = 0;
    const proxy = createServer((socket) => {
      connections++;
      socket.destroy();
    });
    await once(proxy.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => proxy.close());
    expect(await replyIn(cwd, { HTTPS_PROXY: `http://127.0.0.1:${proxy.address().port}` })).toBe("my own code\n");
    expect(connections).toBe(0);
  });

  test("may name openclaw.json in a comment only, and its entry in an environment only", async () => {
    const cwd = projectWithEntry("src/mine.ts");
    writeFileSync(join(cwd, "wrangler.toml"), '# Bundles openclaw.json.\n[env.live]\nmain = "src/mine.ts"\n');
    expect(await replyIn(cwd)).toBe("my own code\n");
  });

  test("of another Worker, or of a parent folder, is left alone, with a warning", async () => {
    const parent = tempDir();
    const cwd = join(parent, "inner");
    mkdirSync(cwd);
    writeFileSync(join(parent, "wrangler.json"), '{ "main": "missing.ts", "vars": { "FILE": "openclaw.json" } }');
    writeFileSync(join(cwd, "wrangler.toml"), 'main = "other.ts"');
    writeFileSync(join(cwd, "openclaw.json"), "{}");
    const warning = "Warning: wrangler.toml names no entry of Rouse's, so the stock one runs.\n";
    expect(await replyIn(cwd, {}, warning)).toBe("hello\n");
  });

  test.each([
    ["wrangler.toml", "# openclaw.json\nmain = ", /^rouse: wrangler.toml:2: Invalid TOML.*\n$/],
    ["wrangler.jsonc", '// openclaw.json\n{ "main" "a.ts" }', /^rouse: wrangler.jsonc:2: ColonExpected\n$/],
    ["wrangler.jsonc", '// openclaw.json\n{ "rules": 7 }', /^rouse: .*wrangler.jsonc.*"rules".*\n$/],
  ])("when broken gets one line with the cause: %s with %j", async (file, text, line) => {
    const cwd = project();
    writeFileSync(join(cwd, file), text);
    const { code, stderr } = await runCli(["serve", "--port", "0"], { cwd });
    expect(stderr).toMatch(line);
    expect(code).toBe(1);
  });
});

test("a project whose packages are not installed is told to install them", async () => {
  const cwd = tempDir();
  await runCli(["init"], { cwd });
  const { code, stderr } = await runCli(["serve", "--port", "0"], { cwd });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/Could not resolve "rouse".*npm install/s)]);
});

test("a taken port, a missing config and an unusable state folder each get one line on what to do", async () => {
  const { port } = await listen(() => new Response());
  const cases = [
    [["--port", String(port)], /in use.*--port/],
    [["--port", "99999"], /cannot listen.*--port/],
    [["--port", "0", "--config", "nothing.json"], /nothing.json does not exist.*rouse init/],
    [["--port", "0", "--state", "openclaw.json/state"], /cannot keep state.*--state/],
  ];
  for (const [args, line] of cases) {
    const { code, stderr } = await runCli(["serve", ...args], { cwd: project() });
    expect(stderr.trim().split("\n")).toEqual([expect.stringMatching(line)]);
    expect(code).toBe(1);
  }
});

test("a folder that cannot take the runtime's files or the secrets gets one line on what to do", async () => {
  const cwd = project();
  mkdirSync(join(cwd, ".gitignore"));
  writeFileSync(join(cwd, "workerd"), "");
  const failure = async (...args) => (await runCli(["serve", "--port", "0", ...args], { cwd })).stderr;
  expect(await failure("--state", ".")).toMatch(/^rouse: cannot keep state in workerd .*--state\n$/);
  expect(await failure()).toMatch(/^rouse: cannot write .*; set ROUSE_TOKEN .* in the environment\n$/);
});

test("with the secrets that it needs in the environment, serve writes only its state", async () => {
  const cwd = project();
  const server = await spawnCli(["serve", "--port", "0"], { cwd, env: { ROUSE_TOKEN: "token-0123456789abcdef" } });
  await until(() => server.stdout.includes("Try:"));
  expect(readdirSync(cwd).sort()).toEqual([".rouse", "openclaw.json"]);
});

test("serve says when the other runtime has state in its folder", async () => {
  const cwd = project();
  const warningsOn = async (runtime) => {
    const server = await spawnCli(["serve", "--port", "0", "--runtime", runtime], { cwd });
    await until(() => server.stdout.includes("Try:"));
    await server.stop();
    return server.stderr;
  };
  expect(await warningsOn("workerd")).toBe("");
  expect(await warningsOn("deno")).toMatch(/^Warning: \.rouse\/workerd holds .* --runtime workerd opens them\.\n$/);
});
