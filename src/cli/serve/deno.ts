import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { RouseError } from "../../lib/errors.ts";
import type { Settings } from "../../platform/deno/serve.ts";
import { startDeadline } from "./deadline.ts";
import { HAS_PROCESS_GROUPS, type Runtime, type RuntimeOptions } from "./runtime.ts";

export async function start({ script, env, stateDir, host, port, onCrash }: RuntimeOptions): Promise<Runtime> {
  const dir = join(stateDir, "deno");
  const file = join(dir, "worker.mjs");
  mkdirSync(dir, { recursive: true });
  writeFileSync(file, script, { mode: 0o600 });
  // Deno reads these as lists, which a comma in the folder's path would break. So it runs inside the folder.
  const rights = ["--allow-net", "--allow-env", "--allow-read=.", "--allow-write=."];
  const deno = spawn(findDeno(), ["run", "--no-config", "--no-prompt", ...rights, file], {
    cwd: dir,
    detached: onCrash && HAS_PROCESS_GROUPS,
    stdio: ["pipe", "inherit", "inherit", "ipc"],
    env: { ...process.env, DENO_NO_UPDATE_CHECK: "1", DENO_NO_PACKAGE_JSON: "1" },
  });
  await once(deno, "spawn").catch(() => {
    throw new RouseError("no_deno", "Deno is not installed", { fix: "run `npm install deno`, or put it on the PATH" });
  });
  const exited = once(deno, "exit");
  const failed = exited.then(() => {
    throw new RouseError("runtime_stopped", "Deno stopped; its own message is above");
  });
  // Sending fails only when Deno has ended, which its exit reports.
  const send = (message: Settings | number): boolean => deno.send(message, () => {});
  send({ env, dir, host, port });
  // While it loads the entry, Deno does not yet end with this process.
  const kill = (): boolean => deno.kill("SIGKILL");
  process.once("exit", kill);
  const [boundPort] = await Promise.race([once(deno, "message"), failed, startDeadline()])
    .catch((error: unknown) => {
      kill();
      return exited.then(() => Promise.reject(error));
    })
    .finally(() => process.off("exit", kill));
  if (onCrash) deno.once("exit", onCrash);

  // Ticks may overlap, so each is answered with its number.
  const unanswered = new Map<unknown, () => void>();
  let ticks = 0;
  deno.on("message", (tick) => {
    unanswered.get(tick)?.();
    unanswered.delete(tick);
  });
  return {
    port: boundPort,
    pid: deno.pid,
    tick: () =>
      new Promise((resolve) => {
        unanswered.set(++ticks, resolve);
        send(ticks);
      }),
    async stop() {
      if (onCrash) deno.off("exit", onCrash);
      kill();
      await exited;
    },
  };
}

/** The binary of the `deno` package if the project has it, else the one on the PATH. */
function findDeno(): string {
  const binary = process.platform === "win32" ? "deno.exe" : "deno";
  const folders = createRequire(import.meta.url).resolve.paths("deno") ?? [];
  return folders.map((folder) => join(folder, "deno", binary)).find(existsSync) ?? binary;
}
