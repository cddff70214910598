import { execFile } from "node:child_process";
import { randomUUID } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { tempDir } from "./cleanup.mjs";
import { PULL_REQUEST } from "./github.mjs";
import { inProject } from "./rouse.mjs";

/** Sends new deliveries over 16 connections, as fast as they are acknowledged. Any failure spoils the figure. */
export async function flood(url, seconds) {
  const file = join(tempDir(), "payload.json");
  writeFileSync(file, PULL_REQUEST.body);
  const { stdout } = await promisify(execFile)("wrk", [
    ...["-t1", "-c16", `-d${seconds}s`, "--timeout", "30s", "--script", inProject("bench/support/wrk.lua")],
    ...Object.entries(PULL_REQUEST.headers).flatMap(([name, value]) => ["--header", `${name}: ${value}`]),
    ...[url, "--", file, randomUUID()],
  ]);
  const { answered, failed, microseconds } = JSON.parse(stdout.trim().split("\n").at(-1));
  if (failed > 0) throw new Error(`${failed} of ${answered} requests to ${url} failed`);
  return { answered, perSecond: answered / (microseconds / 1e6) };
}
