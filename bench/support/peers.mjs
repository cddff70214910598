import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Miniflare } from "miniflare";
import { defer, tempDir } from "./cleanup.mjs";
import { SECRET } from "./github.mjs";
import { childOf, launch, usageOf } from "./processes.mjs";
import { inProject } from "./rouse.mjs";
import { listen } from "./stand-in.mjs";

/** A Worker on Miniflare, as `rouse serve` sets it up. */
export async function startWorker(options) {
  const miniflare = new Miniflare({
    compatibilityDate: "2026-04-26",
    kvNamespaces: ["SEEN"],
    defaultPersistRoot: tempDir(),
    cache: false,
    cf: false,
    host: "127.0.0.1",
    ...options,
  });
  let disposed;
  const kill = () => (disposed ??= miniflare.dispose());
  defer(kill);
  const { origin } = await miniflare.ready;
  const pid = childOf(process.pid, "workerd");
  return { url: origin, kill, usage: () => usageOf(pid) };
}

export async function startFloor() {
  const alarms = await listen();
  const floor = await startWorker({
    modules: true,
    modulesRoot: inProject("bench/workers"),
    modulesRules: [{ type: "ESModule", include: ["**/*.js"] }],
    scriptPath: inProject("bench/workers/floor.js"),
    bindings: { SECRET, ALARMS_URL: alarms.url },
    durableObjects: { Session: { className: "Session", useSQLite: true } },
  });
  return {
    ...floor,
    /** Starts an alarm on each second, and gives the list that its calls arrive in. */
    ring: () => fetch(`${floor.url}/ring`).then(() => alarms.calls),
  };
}

/** adnanh/webhook: it checks the signature, answers, runs `true` and stores nothing. */
export async function startWebhook() {
  const parameter = { source: "header", name: "X-Hub-Signature-256" };
  const hook = {
    id: "github",
    "execute-command": "true",
    "trigger-rule": { match: { type: "payload-hmac-sha256", secret: SECRET, parameter } },
    "trigger-rule-mismatch-http-response-code": 401,
  };
  const file = join(tempDir(), "hooks.json");
  writeFileSync(file, JSON.stringify([hook]));
  const port = await freePort();
  launch("webhook", ["-hooks", file, "-ip", "127.0.0.1", "-port", port, "-urlprefix", "webhook"]).child.stdout.resume();
  await sleep(500);
  return { url: `http://127.0.0.1:${port}` };
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return String(port);
}
