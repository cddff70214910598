import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect } from "vitest";
import { deliver } from "../support/receiver.ts";
import { runCli, spawnCli, tempDir, until } from "../support/rouse.ts";

export const TOKEN = "first-token-0123456789abcdef";

export const entryWith = (options = "", before = "") =>
  readFileSync("src/index.ts", "utf8")
    .replace("./rouse.ts", resolve("src/rouse.ts"))
    .replace("const app", `${before}\nconst app`)
    .replace("{ config }", `{ config, ${options} }`);

export const ownProject = (options, before) => ({
  "wrangler.toml": readFileSync("wrangler.toml"),
  "src/index.ts": entryWith(options, before),
});

/** Runs `rouse serve` in a folder that has these files. */
export async function serveProject(runtime, files, { env, cwd = tempDir() } = {}) {
  const path = (name) => join(cwd, name);
  const save = (name, text) => writeFileSync(path(name), text);
  mkdirSync(path("src"), { recursive: true });
  if (!env) save(".dev.vars", `ROUSE_TOKEN=${TOKEN}\n`);
  for (const [name, text] of Object.entries(files)) save(name, text);
  const server = await spawnCli(["serve", "--runtime", runtime, "--port", "0"], { cwd, env, detached: true });
  const count = (text) => (server.stdout + server.stderr).split(text).length - 1;
  const printed = (text, times = 1) =>
    until(() => count(text) >= times, 60_000).catch(() =>
      expect.fail(`no "${text}":\n${server.stdout}${server.stderr}`),
    );
  await printed("Try:");
  const [, url] = /listening on (\S+)/.exec(server.stdout);
  const request = (route, init) => fetch(url + route, { ...init, headers: { ...init?.headers, connection: "close" } });
  let sent = 0;
  return Object.assign(server, {
    url,
    cwd,
    path,
    save,
    count,
    printed,
    /** A busy workerd may warn of a late alarm, which it then runs. */
    errors: () => server.stderr.replace(/.*SQLite alarm overdue.*\n/g, ""),
    fetch: request,
    send: async (text) => (await runCli(["send", text, "--url", url], { cwd })).stdout,
    get: async (route) => (await request(route, { headers: { authorization: `Bearer ${TOKEN}` } })).json(),
    statusWith: async (token) =>
      (await request("/api/status", { headers: { authorization: `Bearer ${token}` } })).status,
    /** The word that the running config puts before a delivery, as the log shows it. */
    async word() {
      const text = `probe-${++sent}`;
      expect(await deliver({ fetch: request }, text)).toMatchObject({ status: "accepted" });
      return (await until(() => new RegExp(`(\\w+) ${text} `).exec(server.stdout)))[1];
    },
  });
}

/** The texts of a session's messages, oldest first. */
export async function heardBy(server, session = "main") {
  const texts = [];
  let cursor = "";
  do {
    const page = await server.get(`/api/sessions/${session}/messages?limit=100${cursor && `&cursor=${cursor}`}`);
    texts.push(...page.messages.map(({ text }) => text));
    cursor = page.nextCursor;
  } while (cursor);
  return texts.reverse();
}
