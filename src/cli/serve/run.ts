import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE } from "../../lib/time.ts";
import { printError } from "../output.ts";
import { readConfig } from "../project.ts";
import { watchFiles } from "./changes.ts";
import { checkAddress, claimState, otherRuntimeIn } from "./claims.ts";
import { loadRuntime } from "./load-runtime.ts";
import { logEvents } from "./log.ts";
import { createSecrets } from "./project.ts";
import { reloadOn } from "./reload.ts";
import { greet, reportFailure } from "./report.ts";
import type { RuntimeName } from "./runtime.ts";
import { Server } from "./server.ts";
import { versionReader } from "./version.ts";

interface ServeOptions {
  config: string;
  port: number;
  host: string;
  state: string;
  runtime: RuntimeName;
}

export async function serve({ config, port, host, state, runtime: runtimeName }: ServeOptions): Promise<void> {
  const { secretNames } = readConfig(config);
  await checkAddress(host, port);
  const stateDir = await claimState(state, runtimeName);
  const other = otherRuntimeIn(stateDir, runtimeName);
  if (other) {
    printError(
      `Warning: ${join(state, other)} holds messages and jobs that ${runtimeName} does not read; --runtime ${other} opens them.`,
    );
  }
  createSecrets(["ROUSE_TOKEN", ...secretNames]);

  // Nothing needs saving at the end: all that was acknowledged is on disk.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));
  const onCrash = (): void => fail(new Error(`${runtimeName} stopped; start \`rouse serve\` again to carry on`));

  // Ahead of the first reading, so that a save during the start is not missed.
  const changes = watchFiles([config, ".dev.vars"]);
  const read = versionReader(config, runtimeName);
  const [version, start] = await Promise.all([read(), loadRuntime(runtimeName)]);
  const server = new Server(start, { stateDir, host, port, onCrash }, version);
  const status = await server.run().catch(fail);
  await logEvents(server.url, () => server.version.env.ROUSE_TOKEN);
  greet(server.url, version.env.ROUSE_TOKEN, status);
  reloadOn(changes, server, read).catch(fail);
  for (;;) {
    server.tick();
    await sleep(MINUTE - (Date.now() % MINUTE));
  }
}

function fail(error: unknown): never {
  reportFailure(error);
  process.exit(1);
}
