import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { cliPath } from "./builds.ts";

export interface CliOptions {
  env?: Record<string, string | undefined>;
  /** An empty folder by default. */
  cwd?: string;
  input?: string;
  /** In a process group of its own, as at a terminal. */
  detached?: boolean;
}

interface CliResult {
  /** Null if a signal ended it. */
  code: number | null;
  stdout: string;
  stderr: string;
}

/** An empty folder, removed after the test. */
export function tempDir() {
  const dir = mkdtempSync(join(tmpdir(), "rouse-"));
  onTestFinished(() => rmSync(dir, { recursive: true, force: true, maxRetries: 5 }));
  return dir;
}

/** Starts a command that keeps running. `stdout` and `stderr` grow as it prints; it is stopped after the test. */
export async function spawnCli(args: string[], { env, cwd = tempDir(), input, detached }: CliOptions = {}) {
  const child = spawn(process.execPath, [await cliPath(), ...args], {
    cwd,
    detached,
    env: { PATH: process.env.PATH, ...env },
  });
  const exited: Promise<CliResult["code"]> = once(child, "close").then(([code]) => code);
  const stop = (signal: NodeJS.Signals = "SIGTERM") => {
    child.kill(signal);
    return exited;
  };
  const command = { child, stdout: "", stderr: "", exited, stop };
  for (const stream of ["stdout", "stderr"] as const) {
    child[stream].setEncoding("utf8").on("data", (text) => {
      command[stream] += text;
    });
  }
  child.stdin.end(input);
  onTestFinished(async () => void (await stop()));
  return command;
}

export async function runCli(args: string[], options?: CliOptions): Promise<CliResult> {
  const command = await spawnCli(args, options);
  const code = await command.exited;
  return { code, stdout: command.stdout, stderr: command.stderr };
}
