import type { Core } from "../types.ts";
import { createPlatform } from "./platform.ts";
import { Storage } from "./storage.ts";

export interface Settings {
  env: Record<string, string>;
  dir: string;
  host: string;
  port: number;
}

/** Runs as a child of `rouse serve`, which sends the settings and then each tick, and gets an answer to each. */
export function serve(core: Core): void {
  // The pipe closes however the parent ends. Deno's "disconnect" does not always come.
  process.stdin.resume().on("end", () => process.exit());
  process.on("unhandledRejection", (error) => console.error(`rouse: ${error}`));
  process.once("message", ({ env, dir, host, port }: Settings) => {
    const storage = new Storage(dir);
    const platform = createPlatform(core, storage, env);
    holdRequestsUntilDurable(storage);
    process.on("message", (tick) => core.tick(platform).finally(() => process.send?.(tick)));
    const onListen = (address: { port: number }) => process.send?.(address.port);
    Deno.serve({ hostname: host, port, onListen }, (request) => core.fetch(request, platform));
  });
}

/** As on Cloudflare, the outside world never sees the effect of a write that a crash could still undo. */
function holdRequestsUntilDurable(storage: Storage): void {
  const send = globalThis.fetch;
  globalThis.fetch = async (...args) => {
    await storage.durable();
    return send(...args);
  };
}
