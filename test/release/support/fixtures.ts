import { mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

const FOLDER = "test/release";

/** The folders that `make/run.mjs` has filled. */
export const versions = readdirSync(FOLDER).filter((name) => /^v\d+$/.test(name));

export const readFixture = (version, name) => readFileSync(join(FOLDER, version, name), "utf8");

/** The files under `dir`, by their paths in it. */
export function filesIn(dir) {
  const names = readdirSync(dir, { recursive: true }).filter((name) => statSync(join(dir, name)).isFile());
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(dir, name), "utf8")]));
}

export function writeFiles(dir, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(dir, name)), { recursive: true });
    writeFileSync(join(dir, name), content);
  }
}

/** Each is kept with ".txt" after its name, so that git and other tools do not take it for one of Rouse's own. */
export function projectFiles(version) {
  const kept = Object.entries(filesIn(join(FOLDER, version, "project")));
  return Object.fromEntries(kept.map(([name, content]) => [name.replace(/\.txt$/, ""), content]));
}
