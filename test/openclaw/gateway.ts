import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { tempDir, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

const STAY_LOCAL = [
  "DO_NOT_TRACK",
  "OPENCLAW_OFFLINE",
  "OPENCLAW_NO_AUTO_UPDATE",
  "OPENCLAW_DISABLE_BONJOUR",
  "OPENCLAW_NO_RESPAWN",
  "OPENCLAW_SKIP_CHANNELS",
  "OPENCLAW_SKIP_GMAIL_WATCHER",
];

/** A real gateway on loopback, with an empty home and the model at `baseUrl`. */
export async function startGateway(baseUrl: string) {
  const { url, port, close } = await listen(() => new Response());
  await close();
  const [token, hookToken] = [crypto.randomUUID(), crypto.randomUUID()];
  const model = { id: "model", name: "Scripted", contextWindow: 200_000, maxTokens: 4096 };
  const config = {
    gateway: {
      mode: "local",
      bind: "loopback",
      port,
      auth: { mode: "token", token },
      http: { endpoints: { chatCompletions: { enabled: true } } },
      controlUi: { enabled: false },
    },
    hooks: { enabled: true, token: hookToken },
    agents: { defaults: { model: { primary: "scripted/model" }, skipBootstrap: true } },
    models: {
      mode: "replace",
      providers: { scripted: { baseUrl, apiKey: "none", api: "openai-completions", models: [model] } },
      catalogRefresh: { enabled: false },
    },
    discovery: { mdns: { mode: "off" } },
    memory: { search: { enabled: false } },
    plugins: { enabled: false },
    telemetry: { enabled: false },
    update: { checkOnStart: false },
  };
  const home = tempDir();
  mkdirSync(join(home, ".openclaw"));
  writeFileSync(join(home, ".openclaw/openclaw.json"), JSON.stringify(config));

  const { OPENCLAW_NODE, OPENCLAW_BIN, PATH } = process.env;
  const switches = Object.fromEntries(STAY_LOCAL.map((name) => [name, "1"]));
  const env = { ...switches, HOME: home, PATH: dirname(OPENCLAW_NODE) + delimiter + PATH };
  const child = spawn(OPENCLAW_NODE, [OPENCLAW_BIN, "gateway"], { env, cwd: home, stdio: "inherit", detached: true });
  onTestFinished(async () => {
    if (child.exitCode !== null) return;
    process.kill(-child.pid, "SIGKILL");
    await once(child, "exit");
  });
  await until(async () => {
    if (child.exitCode !== null) throw new Error(`OpenClaw exited with code ${child.exitCode}`);
    return (await fetch(`${url}/readyz`).catch(() => undefined))?.ok;
  }, 400_000);
  return { url, token, hookToken };
}
