import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { tempDir } from "./cleanup.mjs";
import { SECRET } from "./github.mjs";
import { childOf, launch, usageOf } from "./processes.mjs";

export const RUNTIMES = ["workerd", "deno"];
export const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const TOKEN = "bench-token-0123456789abcdef0123456789";

export const hook = (id, settings) => ({
  id,
  secret: "${GITHUB_WEBHOOK_SECRET}",
  messageTemplate: "Pull request {payload.number}: {payload.pull_request.title}",
  ...settings,
});

/** The real `rouse serve`. Give the `dir` of an earlier one to carry on with its state. */
export async function serve(runtime, config, { dir = tempDir() } = {}) {
  writeFileSync(join(dir, "openclaw.json"), JSON.stringify(config));
  writeFileSync(
    join(dir, "wrangler.toml"),
    `# Bundles openclaw.json.\nmain = ${JSON.stringify(inProject("src/index.ts"))}\n`,
  );
  const args = [inProject("bin/rouse.js"), "serve", "--port", "0", "--runtime", runtime];
  const env = { ...process.env, ROUSE_TOKEN: TOKEN, GITHUB_WEBHOOK_SECRET: SECRET };
  const { child, closed, kill } = launch(process.execPath, args, { cwd: dir, env });
  const url = await new Promise((resolve, reject) => {
    closed.then(() => reject(new Error(`rouse serve did not start on ${runtime}`)));
    createInterface(child.stdout).on("line", (line) => {
      const [, address] = /listening on (\S+)/.exec(line) ?? [];
      if (address) resolve(address);
    });
  });
  const headers = { authorization: `Bearer ${TOKEN}` };
  const calling = (method) => async (path) => (await fetch(url + path, { method, headers })).json();
  return {
    url,
    dir,
    get: calling("GET"),
    post: calling("POST"),
    kill,
    usage: () => usageOf(childOf(child.pid, runtime)),
  };
}
