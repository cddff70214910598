import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { RouseError } from "../../lib/errors.ts";
import { otherRuntimeIn } from "../serve/claims.ts";

export const STATE = ".rouse";

/** The command that runs this project. A project that has only Deno's state stays on Deno. */
export const serveArgs = (): string[] =>
  otherRuntimeIn(STATE, "workerd") && !otherRuntimeIn(STATE, "deno") ? ["serve", "--runtime", "deno"] : ["serve"];

/** Runs `rouse serve` on a free port for as long as `work` takes. */
export async function whileServing(work: (url: string) => Promise<void>): Promise<void> {
  const args = [...process.argv.slice(1, 2), ...serveArgs(), "--port", "0"];
  const child = spawn(process.execPath, args, { stdio: ["ignore", "pipe", "inherit"] });
  const exited = once(child, "exit");
  const stop = (): void => void child.kill();
  process.once("exit", stop);
  const listening = new Promise<string>((resolve) => {
    createInterface(child.stdout).on("line", (line) => {
      const url = /^Rouse is listening on (\S+)/.exec(line)?.[1];
      if (url) resolve(url);
    });
  });
  const failed = exited.then(() => {
    throw new RouseError("serve_failed", "`rouse serve` stopped, for the reason above");
  });
  try {
    await work(await Promise.race([listening, failed]));
  } finally {
    stop();
    await exited;
  }
}
