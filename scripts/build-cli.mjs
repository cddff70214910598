import { fileURLToPath } from "node:url";
import { build } from "esbuild";

/** Split into chunks, so that a command loads only the packages that it uses. */
export const buildCli = (outdir) =>
  build({
    entryPoints: { cli: fileURLToPath(new URL("../src/cli/main.ts", import.meta.url)) },
    outdir,
    chunkNames: "cli-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node20",
    packages: "external",
  });
