import type { Runtime, RuntimeName, RuntimeOptions } from "./runtime.ts";

/** Only the one in use is loaded, since Miniflare is large. */
export async function loadRuntime(name: RuntimeName): Promise<(options: RuntimeOptions) => Promise<Runtime>> {
  const { start } = await (name === "deno" ? import("./deno.ts") : import("./workerd.ts"));
  return start;
}
