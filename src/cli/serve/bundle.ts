import { join } from "node:path";
import { type BuildFailure, type BuildOptions, build, type Plugin } from "esbuild";
import { RouseError } from "../../lib/errors.ts";
import { packageDir } from "../package.ts";
import type { RuntimeName } from "./runtime.ts";

/** Leaves the config out of the bundle, so that any file can stand for `openclaw.json`. */
const configPlaceholder: Plugin = {
  name: "config",
  setup(bundler) {
    bundler.onResolve({ filter: /(^|\/)openclaw\.json$/ }, () => ({ path: "openclaw.json", namespace: "config" }));
    bundler.onLoad({ filter: /./, namespace: "config" }, () => ({ contents: "export default ROUSE_CONFIG" }));
  },
};

export const withConfig = (script: string, config: string): string =>
  `const ROUSE_CONFIG = ${JSON.stringify(config)};\n${script}`;

/** The entry and all that it imports as one script, which `withConfig` completes. */
export function bundle(entry: string, runtime: RuntimeName, plugins: Plugin[] = []): Promise<string> {
  const path = JSON.stringify(entry);
  const starters = {
    workerd: `export * from ${path}; export { default } from ${path};`,
    deno: `import { serve } from "./platform/deno/serve.ts"; import core from ${path}; serve(core);`,
  };
  return compile(starters[runtime], runtime, { plugins });
}

/** The entry and all that it imports as the source of a `LoadVersion` function, which a running process can call. */
export async function bundleVersion(entry: string, runtime: RuntimeName): Promise<string> {
  const builtIns = new Set<string>();
  const loader: Plugin = {
    name: "loader",
    setup(bundler) {
      bundler.onResolve({ filter: /^#host$/ }, () => ({ path: join(packageDir, "src/platform/local/host.ts") }));
      // A function cannot hold an import statement, so the loader imports the runtime's own modules for it.
      bundler.onResolve({ filter: /^(cloudflare|node):/ }, ({ path, kind }) =>
        kind === "import-statement" ? { path, namespace: "built-in" } : undefined,
      );
      bundler.onLoad({ filter: /./, namespace: "built-in" }, ({ path }) => {
        builtIns.add(path);
        return { contents: `module.exports = ROUSE_MODULES[${JSON.stringify(path)}]` };
      });
    },
  };
  const starter = `import worker from ${JSON.stringify(entry)}; ROUSE_LOADER.takeWorker(worker);`;
  const body = await compile(starter, runtime, { plugins: [loader], supported: { "import-meta": false } });
  const imports = `const ROUSE_MODULES = await ROUSE_LOADER.importAll(${JSON.stringify([...builtIns].sort())});`;
  return `async function (ROUSE_CONFIG, ROUSE_LOADER) {\n"use strict";\n${imports}\n${body}}`;
}

async function compile(starter: string, runtime: RuntimeName, options: BuildOptions): Promise<string> {
  const { outputFiles } = await build({
    ...options,
    stdin: { contents: starter, resolveDir: join(packageDir, "src") },
    bundle: true,
    write: false,
    format: "esm",
    target: "es2024",
    // A runtime's start goes mostly to reading the script.
    minifyWhitespace: true,
    conditions: [runtime, "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    plugins: [configPlaceholder, ...(options.plugins ?? [])],
    logLevel: "silent",
  }).catch(({ errors }: BuildFailure) => {
    const mistakes = errors.map(({ location, text }) => (location ? `${location.file}:${location.line}: ` : "") + text);
    const lacksPackage = errors.some(({ text }) => /^Could not resolve "[^./]/.test(text));
    throw new RouseError("bad_entry", mistakes.join("\n"), { fix: lacksPackage ? "run `npm install`" : undefined });
  });
  return outputFiles.map(({ text }) => text).join("");
}
