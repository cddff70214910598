import { type ChildProcess, spawn } from "node:child_process";
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { basename, join } from "node:path";
import { Miniflare } from "miniflare";
import { forEachClass } from "../../platform/classes.ts";
import { startDeadline } from "./deadline.ts";
import type { Runtime, RuntimeOptions } from "./runtime.ts";

export async function start({ script, env, stateDir, host, port, flags, onCrash }: RuntimeOptions): Promise<Runtime> {
  // Miniflare does not hand out its workerd process, but Node announces each child.
  let workerd: ChildProcess | undefined;
  const collect = (message: unknown): void => {
    const child = (message as { process: ChildProcess }).process;
    child.once("spawn", () => {
      if (workerd || !basename(child.spawnfile).includes("workerd")) return;
      workerd = child;
      if (onCrash) endWithThisProcess(child);
    });
  };
  subscribe("child_process", collect);
  const miniflare = new Miniflare({
    name: "rouse",
    modules: [{ type: "ESModule", path: "worker.js", contents: script }],
    compatibilityDate: "2026-04-26",
    compatibilityFlags: flags,
    bindings: env,
    kvNamespaces: ["SEEN"],
    durableObjects: forEachClass((className) => ({ className, useSQLite: true })),
    defaultPersistRoot: join(stateDir, "workerd"),
    cache: false,
    cf: false,
    host,
    port,
  });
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

/** After a `kill -9` of this process, workerd would keep the port and the state. A guard process sees its pipe close. */
function endWithThisProcess(child: ChildProcess): void {
  const script = `process.stdin.resume().on("close", () => process.kill(${child.pid}, "SIGKILL"))`;
  const guard = spawn(process.execPath, ["-e", script], { stdio: ["pipe", "ignore", "ignore"] });
  child.once("exit", () => guard.kill());
}
