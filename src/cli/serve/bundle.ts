import { join } from "node:path";
import { type BuildFailure, build, type Plugin } from "esbuild";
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
export async function bundle(entry: string, runtime: RuntimeName, plugins: Plugin[] = []): Promise<string> {
  const path = JSON.stringify(entry);
  const starters = {
    workerd: `export * from ${path}; export { default } from ${path};`,
    deno: `import { serve } from "./platform/deno/serve.ts"; import core from ${path}; serve(core);`,
  };
  const { outputFiles } = await build({
    stdin: { contents: starters[runtime], resolveDir: join(packageDir, "src") },
    bundle: true,
    write: false,
    format: "esm",
    target: "es2024",
    conditions: [runtime, "worker", "browser"],
    external: ["cloudflare:*", "node:*"],
    plugins: [configPlaceholder, ...plugins],
    logLevel: "silent",
  }).catch(({ errors }: BuildFailure) => {
    const mistakes = errors.map(({ location, text }) => (location ? `${location.file}:${location.line}: ` : "") + text);
    throw new RouseError("bad_entry", mistakes.join("\n"));
  });
  return outputFiles.map(({ text }) => text).join("");
}
