import { forEachKind, type Hosted } from "../hosted.ts";
import type { Core } from "../types.ts";

/** An entry's default export is then the core itself, for `serve` to run. Deno needs no classes. */
export const host = (core: Core): Hosted => ({ worker: core, ...forEachKind(() => ({})) });
