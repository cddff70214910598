import { randomUUID } from "node:crypto";
import { existsSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Plugin } from "esbuild";
import { buildCli } from "../../scripts/build-cli.mjs";
import { bundle } from "../../src/cli/serve/bundle.ts";
import type { RuntimeName } from "../../src/cli/serve/runtime.ts";

/** Set by `global-setup.ts`. */
const dir = process.env.ROUSE_TEST_DIR as string;

export const runtime: RuntimeName = process.env.ROUSE_RUNTIME === "deno" ? "deno" : "workerd";

/** Puts `instrumented-host.ts` between the core and its real host. */
const instrument = (root: string): Plugin => ({
  name: "instrument",
  setup(bundler) {
    // On workerd the bundle becomes a function, which `reusable-worker.js` calls for each test.
    if (runtime === "workerd") bundler.initialOptions.format = "cjs";
    const path = resolve(root, "test/support/instrumented-host.ts");
    bundler.onResolve({ filter: /^#host$/ }, ({ importer }) => (importer === path ? undefined : { path }));
  },
});

// Test files run side by side, so each build is made aside and then moved into place.

/** The path of the entry's bundle. `root` is the checkout that holds the entry. */
export async function workerScript(entry: string, root = ".") {
  const file = join(dir, `${join(root, entry).replace(/\W/g, "-")}.mjs`);
  if (!existsSync(file)) {
    const draft = join(dir, randomUUID());
    writeFileSync(draft, await bundle(resolve(root, entry), runtime, [instrument(root)]));
    renameSync(draft, file);
  }
  return file;
}

export async function cliPath() {
  const folder = `${dir}-cli`;
  if (!existsSync(folder)) {
    const draft = join(dir, randomUUID());
    await buildCli(draft);
    if (existsSync(folder)) rmSync(draft, { recursive: true });
    else renameSync(draft, folder);
  }
  return join(folder, "cli.js");
}
