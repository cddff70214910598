import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { basename, join } from "node:path";
import { Miniflare } from "miniflare";
import { forEachClass } from "../../platform/classes.ts";
import { EVAL_BINDING } from "../../platform/local/control.ts";
import { startDeadline } from "./deadline.ts";
import { HAS_PROCESS_GROUPS, type Runtime, type RuntimeOptions, STOP_SIGNALS } from "./runtime.ts";

export async function start({ script, env, stateDir, host, port, flags, onCrash }: RuntimeOptions): Promise<Runtime> {
  // Miniflare does not hand out its workerd process, but Node announces each child.
  let workerd: ChildProcess | undefined;
  const collect = (message: unknown): void => {
    const child = (message as { process: ChildProcess }).process;
    if (onCrash && !workerd) detach(child);
    child.once("spawn", () => {
      if (workerd || !isWorkerd(child.spawnfile)) return;
      workerd = child;
      if (onCrash) endWithThisProcess(child);
    });
  };
  subscribe("child_process", collect);
  const restoreSignals = keepSignals();
  const miniflare = new Miniflare({
    name: "rouse",
    modules: [{ type: "ESModule", path: "worker.js", contents: script }],
    compatibilityDate: "2026-04-26",
    compatibilityFlags: flags,
    bindings: env,
    unsafeEvalBinding: EVAL_BINDING,
    kvNamespaces: ["SEEN"],
    durableObjects: forEachClass((className) => ({ className, useSQLite: true })),
    defaultPersistRoot: join(stateDir, "workerd"),
    cache: false,
    cf: false,
    host,
    port,
  });
  if (onCrash) restoreSignals();
  const url = await Promise.race([miniflare.ready, startDeadline()])
    .catch((error: unknown) => miniflare.dispose().then(() => Promise.reject(error)))
    .finally(() => unsubscribe("child_process", collect));
  if (onCrash) workerd?.once("exit", onCrash);
  return {
    port: Number(url.port),
    pid: workerd?.pid,
    async tick() {
      const worker = await miniflare.getWorker();
      await worker.scheduled({ cron: "* * * * *" });
    },
    stop() {
      if (onCrash) workerd?.off("exit", onCrash);
      return miniflare.dispose();
    },
  };
}

/** Gives a function that removes the signal handlers added since. Miniflare's exit at once, with no time for running turns. */
function keepSignals(): () => void {
  const before = STOP_SIGNALS.flatMap((signal) => process.listeners(signal));
  return () => {
    for (const signal of STOP_SIGNALS) {
      for (const listener of process.listeners(signal)) if (!before.includes(listener)) process.off(signal, listener);
    }
  };
}

/** Gives workerd a process group of its own, for which Miniflare has no option. Node announces a child before it spawns it. */
function detach(child: ChildProcess): void {
  const { spawn: start } = child as ChildProcess & { spawn(options: { file: string }): unknown };
  Object.assign(child, {
    spawn: (options: { file: string }) =>
      start.call(child, { ...options, ...(isWorkerd(options.file) && { detached: HAS_PROCESS_GROUPS }) }),
  });
}

const isWorkerd = (file: string): boolean => basename(file).includes("workerd");

/** After a `kill -9` of this process, workerd would keep the port and the state. A guard process sees its pipe close. */
function endWithThisProcess(child: ChildProcess): void {
  const script = `process.stdin.resume().on("close", () => process.kill(${child.pid}, "SIGKILL"))`;
  const guard = spawn(process.execPath, ["-e", script], {
    stdio: ["pipe", "ignore", "ignore"],
    detached: HAS_PROCESS_GROUPS,
  });
  child.once("exit", () => guard.kill());
}
