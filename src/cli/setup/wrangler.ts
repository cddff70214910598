import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { RouseError } from "../../lib/errors.ts";

const WRANGLER = join(dirname(createRequire(import.meta.url).resolve("wrangler/package.json")), "bin/wrangler.js");

/** Wrangler gets the terminal, since it may ask which account to use, or for a name on workers.dev. */
export async function wrangler(args: string[], env: Record<string, string> = {}): Promise<void> {
  const child = spawn(process.execPath, [WRANGLER, ...args], { stdio: "inherit", env: { ...process.env, ...env } });
  const stop = (): void => void child.kill();
  process.once("exit", stop);
  const [code] = await once(child, "exit");
  process.off("exit", stop);
  if (code !== 0) throw wranglerFailed(args[0]);
}

/** Runs a command that only reads, and shows nothing. `failure` is what it says if it fails. */
export const askWrangler = (args: string[]): Promise<{ stdout: string; failure?: string }> =>
  new Promise((resolve) => {
    execFile(process.execPath, [WRANGLER, ...args], (error, stdout, stderr) =>
      resolve({ stdout, failure: error ? stderr || error.message : undefined }),
    );
  });

export const wranglerFailed = (command?: string): RouseError =>
  new RouseError("wrangler_failed", `\`wrangler ${command}\` failed, for the reason above`, {
    fix: "mend that, and run `npx rouse setup` again",
  });
