import { type SpawnOptions, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { onTestFinished } from "vitest";
import { listen } from "./server.ts";
import { until } from "./until.ts";

type Run = (tool: string, args: string[], cwd?: string) => void;

// A folder for each, since test files run side by side.
const folderOf = (name: string) => join(tmpdir(), `rouse-peer-${name}`);

/** The program on PATH, or else the one in `bin`, which `install` fills once. */
function findOrInstall(name: string, bin: string, install: (run: Run) => void): string {
  const folders = [...(process.env.PATH ?? "").split(delimiter), bin];
  const find = () => folders.map((folder) => join(folder, name)).find(existsSync);
  const run: Run = (tool, args, cwd) => {
    const { error, status, stderr } = spawnSync(tool, args, { cwd, encoding: "utf8" });
    if (error) throw new Error(`${name} is missing: put it on PATH, or ${tool} to have it installed`);
    if (status !== 0) throw new Error(`${tool} could not install ${name}:\n${stderr}`);
  };
  if (!find()) install(run);
  const path = find();
  if (!path) throw new Error(`${name} is missing: its package put no such program in ${bin}`);
  return path;
}

/** The path of a real program: the one on PATH, or else conda-forge's. */
export function peerProgram(name: string, condaPackage = name) {
  const prefix = folderOf(name);
  return findOrInstall(name, join(prefix, "bin"), (run) =>
    run("micromamba", ["create", "-q", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", condaPackage]),
  );
}

/** The path of a real program: the one on PATH, or else npm's, installed outside the project. */
export function npmProgram(name: string, npmPackage: string) {
  const prefix = folderOf(name);
  return findOrInstall(name, join(prefix, "node_modules/.bin"), (run) =>
    run("npm", ["install", "--prefix", prefix, "--no-audit", "--no-fund", npmPackage]),
  );
}

/** Debian compiles in where a program's data is. A relative path of the same length finds the unpacked copy. */
function relocate(program: string, dataDir: string) {
  const relative = dataDir.replace("/usr/", "usr//");
  writeFileSync(program, readFileSync(program, "latin1").replaceAll(dataDir, relative), "latin1");
}

/**
 * The program on PATH, or else Debian's, with the folder to run it in. The package is only unpacked, with a package
 * list of its own, so it needs no root and starts no service.
 */
export function debianProgram(name: string, dataDir: string, dependencies: string[] = []) {
  const root = folderOf(name);
  const path = findOrInstall(name, join(root, "usr/bin"), (run) => {
    const work = mkdtempSync(`${root}-`);
    try {
      mkdirSync(join(work, "lists/partial"), { recursive: true });
      const options = ["-qq", "-o", `Dir::State::Lists=${work}/lists`, "-o", `Dir::Cache=${work}`];
      run("apt-get", [...options, "update"]);
      run("apt-get", [...options, "download", name, ...dependencies], work);
      for (const file of readdirSync(work)) if (file.endsWith(".deb")) run("dpkg", ["-x", file, "root"], work);
      relocate(join(work, "root/usr/bin", name), dataDir);
      rmSync(root, { recursive: true, force: true });
      renameSync(join(work, "root"), root);
    } finally {
      rmSync(work, { recursive: true, force: true });
    }
  });
  return { path, cwd: join(path, "../../..") };
}

/** A loopback address on which nothing listens, as `host:port`. */
export async function freeAddress() {
  const { port, close } = await listen(() => new Response());
  await close();
  return `127.0.0.1:${port}`;
}

/** Runs a server until the test ends. It is ready when `healthUrl` answers. */
export async function startPeer(program: string, args: string[], healthUrl: string, options: SpawnOptions = {}) {
  const server = spawn(program, args, { ...options, stdio: ["ignore", "pipe", "pipe"] });
  const closed = once(server, "close");
  let output = "";
  for (const stream of [server.stdout, server.stderr]) stream.on("data", (chunk) => (output += chunk));
  onTestFinished(async () => {
    server.kill();
    await closed;
  });
  await until(async () => {
    if (server.exitCode !== null) throw new Error(`${program} ended:\n${output}`);
    return (await fetch(healthUrl).catch(() => undefined))?.ok;
  });
  return server;
}
