import { isIPv6 } from "node:net";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { stop as stopBundler } from "esbuild";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";
import type { StatusReport } from "../../types/status.ts";
import { apiToken, callApi, DEFAULT_PORT } from "../api.ts";
import { print, printError } from "../output.ts";
import { readConfig, readConfigText, readEnv } from "../project.ts";
import { printStatus } from "../status.ts";
import { describeEvent, follow } from "../tail.ts";
import { bundle, withConfig } from "./bundle.ts";
import { checkAddress, claimState, otherRuntimeIn } from "./claims.ts";
import { loadRuntime } from "./load-runtime.ts";
import { createSecrets, findEntry } from "./project.ts";
import type { RuntimeName } from "./runtime.ts";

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
  const token = apiToken();
  const secrets = Object.entries(readEnv()).filter(([name]) => secretNames.includes(name));
  const env = { ...Object.fromEntries(secrets), ROUSE_TOKEN: token, ROUSE_PLAN: "local" };

  // Nothing needs saving at the end: all that was acknowledged is on disk.
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(0));
  const stop = (cause: string) => {
    printError(`rouse: ${cause}`);
    process.exit(1);
  };
  const onCrash = () => stop(`${runtimeName} stopped; start \`rouse serve\` again to carry on`);

  const bundling = findEntry().then((entry) => bundle(entry, runtimeName));
  const [code, start] = await Promise.all([bundling, loadRuntime(runtimeName)]);
  await stopBundler();
  const runtime = await start({ script: withConfig(code, readConfigText(config)), env, stateDir, host, port, onCrash });
  const url = localUrl(host, runtime.port);
  try {
    const status = await callApi<StatusReport>({ url }, "GET", "/api/status");
    await new Promise<void>((onReady) => follow(url, token, (event) => print(describeEvent(event)), { onReady }));
    greet(url, token, status);
  } catch (error) {
    stop(RouseError.from(error).message);
  }
  for (;;) {
    runtime.tick().catch((error: unknown) => printError(`rouse: a tick failed: ${RouseError.from(error).message}`));
    await sleep(MINUTE - (Date.now() % MINUTE));
  }
}

function localUrl(host: string, port: number): string {
  const address = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
  return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
}

function greet(url: string, token: string, status: StatusReport): void {
  // A log file must not hold the token.
  const login = process.stdout.isTTY ? `#token=${encodeURIComponent(token)}` : " (sign in with ROUSE_TOKEN)";
  const job = status.triggers.find(({ kind, working }) => kind === "cron" && working);
  const command = job ? `cron trigger ${job.id}` : "send hello";
  print(`Rouse is listening on ${url}\nDashboard: ${url}/${login}\n`);
  printStatus(status);
  print(`\nTry: npx rouse ${command}${url === `http://127.0.0.1:${DEFAULT_PORT}` ? "" : ` --url ${url}`}\n`);
}
