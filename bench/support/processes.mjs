import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { defer } from "./cleanup.mjs";

const MS_PER_TICK = 10;

export const isInstalled = (program) => !spawnSync(program, ["-version"]).error;

/** Starts a server in a process group of its own. `kill` is a `kill -9` of that group. */
export function launch(command, args, options) {
  const child = spawn(command, args, { ...options, detached: true, stdio: ["ignore", "pipe", "inherit"] });
  const closed = once(child, "close");
  const kill = () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGKILL");
    return closed;
  };
  defer(kill);
  return { child, closed, kill };
}

const readProc = (pid, file) => readFileSync(`/proc/${pid}/${file}`, "utf8");

/** CPU time and memory of a process. Linux only. */
export function usageOf(pid) {
  const [user, system] = readProc(pid, "stat").split(" ").slice(13, 15).map(Number);
  const [, kilobytes] = /VmRSS:\s*(\d+)/.exec(readProc(pid, "status"));
  const [nanoseconds] = readProc(pid, "schedstat").split(" ");
  return { cpuMs: (user + system) * MS_PER_TICK, mainThreadMs: nanoseconds / 1e6, megabytes: kilobytes / 1024 };
}

/** The id of the newest child of `parent` that runs the program `name`. */
export function childOf(parent, name) {
  const children = readProc(parent, `task/${parent}/children`).trim().split(" ");
  return children.findLast((child) => readProc(child, "comm").trim() === name);
}
