import { build } from "esbuild";
import { tempDir } from "./cleanup.mjs";
import { SECRET } from "./github.mjs";
import { startWorker } from "./peers.mjs";
import { inProject, TOKEN } from "./rouse.mjs";

const CLASSES = ["Session", "Scheduler", "Mailbox", "EventBus", "Budget", "NodeLink"];

/** An entry with this config, as Miniflare's modules. */
export async function bundle(entry, config) {
  const configAsText = {
    name: "config",
    setup: (bundler) => bundler.onLoad({ filter: /openclaw\.json$/ }, () => ({ contents: config, loader: "text" })),
  };
  const { outputFiles } = await build({
    entryPoints: [inProject(entry)],
    bundle: true,
    write: false,
    format: "esm",
    conditions: ["workerd", "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    plugins: [configAsText],
  });
  return [{ type: "ESModule", path: "worker.js", contents: outputFiles[0].text }];
}

/** Rouse as it is deployed. `rouse serve` would keep ids in memory, and would not use the entry's own classes. */
export async function startDeployed(config, { entry = "src/index.ts", dir = tempDir() } = {}) {
  const worker = await startWorker({
    modules: await bundle(entry, JSON.stringify(config)),
    bindings: { ROUSE_TOKEN: TOKEN, GITHUB_WEBHOOK_SECRET: SECRET },
    durableObjects: Object.fromEntries(CLASSES.map((className) => [className, { className, useSQLite: true }])),
    defaultPersistRoot: dir,
  });
  const get = async (path) =>
    (await fetch(worker.url + path, { headers: { authorization: `Bearer ${TOKEN}` } })).json();
  // The first request to the scheduler starts the jobs, as the first tick would.
  await get("/api/status");
  return { ...worker, dir, get };
}
