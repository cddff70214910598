import { isDeepStrictEqual } from "node:util";
import { print, printError } from "../output.ts";
import type { Changes } from "./changes.ts";
import { reportFailure, reportReload } from "./report.ts";
import type { Server } from "./server.ts";
import type { Version } from "./version.ts";

/** Reloads on each save, one at a time. Throws only if the previous version cannot be restarted. */
export async function reloadOn(
  changes: Changes,
  server: Server,
  read: () => Promise<Version>,
  afterReload: () => Promise<void>,
): Promise<never> {
  let wasRefused = false;
  for (;;) {
    await changes.next();
    const [next] = await Promise.allSettled([read()]);
    if (changes.pending()) continue;
    if (next.status === "rejected") {
      reportFailure(next.reason);
      wasRefused = true;
    } else if (isDeepStrictEqual(next.value, server.version)) {
      if (wasRefused) print("The files match what is running again.");
      wasRefused = false;
    } else {
      wasRefused = !(await replace(server, next.value));
      await afterReload();
    }
    if (wasRefused) printError("rouse: the change was not taken up, and the old config goes on");
  }
}

async function replace(server: Server, next: Version): Promise<boolean> {
  const old = server.version;
  const token = next.env.ROUSE_TOKEN;
  try {
    const status = await server.reload(next);
    reportReload(server.url, status, token === old.env.ROUSE_TOKEN ? undefined : token);
    return true;
  } catch (error) {
    reportFailure(error);
    if (server.version !== old) await server.reload(old);
    return false;
  } finally {
    server.tick();
  }
}
