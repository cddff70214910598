import { forEachClass } from "../classes.ts";
import type { Core, Hosted } from "../types.ts";

/** An entry's default export is then the core itself, for `serve` to run. Deno needs no classes. */
export const host = (core: Core): Hosted => ({ worker: core, ...forEachClass(() => ({})) });
