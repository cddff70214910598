// Writes the JSON Schema that gives editors completion in openclaw.json.
import { mkdirSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const { outputFiles } = await build({
  entryPoints: [fileURLToPath(new URL("editor-schema.ts", import.meta.url))],
  bundle: true,
  format: "esm",
  write: false,
});
const { default: schema } = await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);

// The last two keys tell VS Code that the file is not strict JSON.
const document = { title: "Rouse config", ...schema, allowComments: true, allowTrailingCommas: true };
const dist = new URL("../dist/", import.meta.url);
mkdirSync(dist, { recursive: true });
writeFileSync(new URL("openclaw.schema.json", dist), `${JSON.stringify(document, null, 2)}\n`);
