import { randomBytes } from "node:crypto";
import { isIPv6 } from "node:net";
import { join } from "node:path";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import type { Span } from "../../platform/lifecycle.ts";
import { type Answer, CONTROL_HEADER, type Command, GRACE_PERIOD } from "../../platform/local/control.ts";
import { packageDir } from "../package.ts";
import { bundle, withConfig } from "./bundle.ts";
import { loadRuntime } from "./load-runtime.ts";
import type { Runtime, RuntimeName, RuntimeOptions } from "./runtime.ts";
import type { Version } from "./version.ts";

export type Place = Pick<RuntimeOptions, "stateDir" | "host" | "port" | "onCrash"> & { crashFree?: Span };

/** A runtime that holds the supervisor, and a version inside that. */
export interface Running extends Runtime {
  url: string;
  /** Returns whether the work that the command waits for finished in time. */
  command(command: Command): Promise<boolean>;
}

export type Launch = (version: Version, place: Place) => Promise<Running>;

export async function launcher(name: RuntimeName): Promise<Launch> {
  const supervisor = await bundle(join(packageDir, "src/platform/local/entry.ts"), name);
  const start = await loadRuntime(name);
  return async ({ code, config, env }, { crashFree, ...place }) => {
    const key = randomBytes(32).toString("hex");
    const first = `const ROUSE_START = { ...${JSON.stringify({ key, crashFree })}, load: ${code} };`;
    const runtime = await start({ ...place, env, script: withConfig(`${first}\n${supervisor}`, config) });
    const address = { "0.0.0.0": "127.0.0.1", "::": "::1" }[place.host] ?? place.host;
    const url = `http://${isIPv6(address) ? `[${address}]` : address}:${runtime.port}`;
    return { ...runtime, url, command: (command) => send(url, key, command) };
  };
}

async function send(url: string, key: string, command: Command): Promise<boolean> {
  const response = await fetch(url, {
    method: "POST",
    headers: { [CONTROL_HEADER]: key, connection: "close" },
    body: JSON.stringify(command),
    // A runtime that hangs must not hold up a stop.
    signal: AbortSignal.timeout(command.name === "stop" ? GRACE_PERIOD + 2 * SECOND : 2 * MINUTE),
  });
  const answer = (await response.json().catch(() => undefined)) as Answer | undefined;
  if (answer?.isDone !== undefined) return answer.isDone;
  throw new RouseError(
    "bad_start",
    answer?.failure ?? `the Worker does not answer like Rouse (HTTP ${response.status})`,
  );
}
