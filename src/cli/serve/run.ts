import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { MINUTE } from "../../lib/time.ts";
import { loadConfig } from "../../schema.ts";
import { Listeners } from "../listen/listeners.ts";
import { printError } from "../output.ts";
import { readConfig } from "../read-config.ts";
import { watchFiles } from "./changes.ts";
import { checkAddress, claimState, otherRuntimeIn } from "./claims.ts";
import { launcher } from "./launch.ts";
import { logEvents } from "./log.ts";
import { createSecrets } from "./project.ts";
import { reloadOn } from "./reload.ts";
import { greet, reportFailure } from "./report.ts";
import { type RuntimeName, STOP_SIGNALS } from "./runtime.ts";
import { Server } from "./server.ts";
import { takeStopRecord } from "./stop-record.ts";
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

  // A second signal does not wait. All that was acknowledged is on disk anyway.
  let stop = async (): Promise<void> => {};
  const onSignal = (): void => {
    stop().finally(() => process.exit(0));
    stop = async () => {};
  };
  for (const signal of STOP_SIGNALS) process.on(signal, onSignal);
  const onCrash = (): void => fail(new Error(`${runtimeName} stopped; start \`rouse serve\` again to carry on`));

  // Ahead of the first reading, so that a save during the start is not missed.
  const changes = watchFiles([config, ".dev.vars"]);
  const read = versionReader(config, runtimeName);
  const [launch, version] = await Promise.all([launcher(runtimeName), read()]);
  const record = takeStopRecord(join(stateDir, runtimeName));
  const server = new Server(launch, { stateDir, host, port, onCrash, crashFree: record.crashFree }, version);
  const listeners = new Listeners(server, stateDir);
  const listen = (): Promise<void> => listeners.follow(loadConfig(server.version.config, server.version.env, config));
  stop = async () => {
    // Written as the process exits, so also after a second signal.
    process.once("exit", record.notePlannedStop);
    await listeners.stop();
    await server.stop();
  };
  const status = await server.start().catch(fail);
  await logEvents(server.url, () => server.token());
  greet(server.url, version.env.ROUSE_TOKEN, status);
  await listen();
  reloadOn(changes, server, read, listen).catch(fail);
  for (;;) {
    server.tick();
    await sleep(MINUTE - (Date.now() % MINUTE));
  }
}

function fail(error: unknown): never {
  reportFailure(error);
  process.exit(1);
}
