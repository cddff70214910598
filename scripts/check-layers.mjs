// Fails on an import that runs the wrong way, types included. Biome finds circles within a layer.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

/** Top to bottom. Each may import only from the rows below its own. */
const LAYERS = [
  ["index.ts"],
  ["rouse.ts"],
  ["core.ts", "cli", "dashboard"],
  ["schema.ts"],
  ["api"],
  ["triggers"],
  ["bus", "approvals"],
  ["session", "gate"],
  ["agents"],
  ["skills", "channels"],
  ["events"],
  ["services"],
  ["durable"],
  ["texts"],
  ["types"],
  ["config", "platform"],
  ["lib", "modules.d.ts"],
];

const [root = "src"] = process.argv.slice(2);
const homeOf = (file) => file.split(sep)[0];
const rowOf = (file) => LAYERS.findIndex((row) => row.includes(homeOf(file)));

function mistakesIn(file) {
  if (rowOf(file) < 0) return `${homeOf(file)} is in no layer; add it to scripts/check-layers.mjs`;
  const imports = readFileSync(join(root, file), "utf8").matchAll(
    /\b(?:from|import)\s*\(?\s*["'](\.[^"']*\.tsx?)["']/g,
  );
  return [...imports]
    .map(([, path]) => relative(root, join(root, dirname(file), path)))
    .filter((target) => homeOf(target) !== homeOf(file) && rowOf(target) <= rowOf(file))
    .map((target) => `${join(root, file)} imports ${target}, but ${homeOf(target)} is not below ${homeOf(file)}`);
}

const files = readdirSync(root, { recursive: true }).filter((file) => /\.tsx?$/.test(file));
const mistakes = new Set(files.flatMap(mistakesIn));
for (const mistake of mistakes) console.error(mistake);
process.exitCode = mistakes.size > 0 ? 1 : 0;
