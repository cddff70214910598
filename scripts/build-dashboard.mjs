// Bundles the dashboard into one HTML page, which the Worker imports as "#dashboard".
import { createHash } from "node:crypto";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("..", import.meta.url));

async function bundle(entry) {
  const { outputFiles } = await build({
    absWorkingDir: root,
    entryPoints: [`src/dashboard/${entry}`],
    bundle: true,
    minify: true,
    write: false,
    target: "es2022",
    jsx: "automatic",
    jsxImportSource: "preact",
  });
  return outputFiles[0].text;
}

const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const [script, style] = await Promise.all([bundle("main.tsx"), bundle("styles/index.css")]);

const icon = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24" fill="#e8710a"><path d="M3 17a9 9 0 0 1 18 0zM1 19h22v2H1z"/></svg>`;
const html = `<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width,initial-scale=1"><title>Rouse</title>
<link rel="icon" href="data:image/svg+xml,${encodeURIComponent(icon)}">
<style>${style}</style><body><noscript>The dashboard needs JavaScript.</noscript><script>${script}</script></body></html>`;

// Written aside and moved, so that a Worker being bundled meanwhile never reads half a file.
const target = `${root}dist/dashboard.js`;
const draft = `${target}.${process.pid}`;
await mkdir(`${root}dist`, { recursive: true });
await writeFile(
  draft,
  `export default ${JSON.stringify({ html, scriptHash: hash(script), styleHash: hash(style) })};\n`,
);
await rename(draft, target);
