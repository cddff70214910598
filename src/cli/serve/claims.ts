import { createHash } from "node:crypto";
import { once } from "node:events";
import { accessSync, constants, existsSync, mkdirSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RouseError } from "../../lib/errors.ts";
import type { RuntimeName } from "./runtime.ts";

export async function checkAddress(host: string, port: number): Promise<void> {
  const probe = createServer();
  try {
    await once(probe.listen(port, host), "listening");
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw code === "EADDRINUSE"
      ? new RouseError("port_taken", `port ${port} is in use`, { fix: "choose another with --port" })
      : new RouseError("bad_address", `cannot listen on ${host}:${port} (${code})`, { fix: "check --host and --port" });
  }
  await once(probe.close(), "close");
}

/** Locks the state folder for this process, and returns its full path. */
export async function claimState(dir: string, runtime: RuntimeName): Promise<string> {
  const fix = "choose another folder with --state";
  const files = join(dir, runtime);
  try {
    mkdirSync(files, { recursive: true, mode: 0o700 });
    accessSync(files, constants.R_OK | constants.W_OK | constants.X_OK);
  } catch (error) {
    throw new RouseError("bad_state", `cannot keep state in ${files} (${(error as NodeJS.ErrnoException).code})`, {
      fix,
    });
  }
  const path = realpathSync(dir);
  if (!(await lock(path))) throw new RouseError("state_in_use", `another \`rouse serve\` is using ${dir}`, { fix });
  return path;
}

/** The two runtimes do not read each other's state. Gives the other one, if it has any here. */
export function otherRuntimeIn(dir: string, runtime: RuntimeName): RuntimeName | undefined {
  const other = runtime === "deno" ? "workerd" : "deno";
  const hasState = (name: string): boolean => existsSync(join(dir, name)) && readdirSync(join(dir, name)).length > 0;
  return hasState(other) ? other : undefined;
}

export const isStateInUse = async (dir: string): Promise<boolean> => existsSync(dir) && isLocked(realpathSync(dir));

const NAMESPACES: Record<string, string> = { linux: "\0", win32: "\\\\.\\pipe\\" };

/** The lock is a listening socket, which stops answering however its owner ends. */
function lockAddress(path: string): string {
  const name = `rouse-${createHash("sha256").update(path).digest("hex").slice(0, 24)}`;
  return process.platform in NAMESPACES ? NAMESPACES[process.platform] + name : join(tmpdir(), name);
}

function isLocked(path: string): Promise<boolean> {
  const caller = connect(lockAddress(path));
  return succeeds(once(caller, "connect").finally(() => caller.destroy()));
}

async function lock(path: string): Promise<boolean> {
  if (await isLocked(path)) return false;
  const address = lockAddress(path);
  if (!(process.platform in NAMESPACES)) rmSync(address, { force: true });
  const owner = createServer((socket) => socket.destroy()).unref();
  return succeeds(once(owner.listen(address), "listening"));
}

const succeeds = (attempt: Promise<unknown>): Promise<boolean> =>
  attempt.then(
    () => true,
    () => false,
  );
