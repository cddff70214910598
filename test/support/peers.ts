import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { onTestFinished } from "vitest";
import { listen } from "./server.ts";
import { until } from "./until.ts";

/** The path of a real program: the one on PATH, or else conda-forge's, which is installed once. */
export function peerProgram(name, condaPackage = name) {
  // A folder for each, since test files run side by side.
  const prefix = join(tmpdir(), `rouse-peer-${name}`);
  const folders = [...process.env.PATH.split(delimiter), join(prefix, "bin")];
  const find = () => folders.map((folder) => join(folder, name)).find(existsSync);
  if (find()) return find();
  const args = ["create", "-q", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", condaPackage];
  const { error, stderr } = spawnSync("micromamba", args, { encoding: "utf8" });
  if (error) throw new Error(`${name} is missing: put it on PATH, or micromamba to have it installed`);
  if (!find()) throw new Error(`micromamba could not install ${condaPackage} from conda-forge:\n${stderr}`);
  return find();
}

/** A loopback address on which nothing listens, as `host:port`. */
export async function freeAddress() {
  const { port, close } = await listen(() => new Response());
  await close();
  return `127.0.0.1:${port}`;
}

/** Runs a server until the test ends. It is ready when `healthUrl` answers. */
export async function startPeer(program, args, healthUrl) {
  const server = spawn(program, args, { stdio: ["ignore", "pipe", "pipe"] });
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
}
