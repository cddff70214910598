import { lifecycle } from "../lifecycle.ts";
import { invoke } from "../remote.ts";
import type { Core, Hosted } from "../types.ts";
import type { Loader } from "./version.ts";

declare const ROUSE_LOADER: Loader;

/** A version's host under `rouse serve`. It hands the core to the supervisor, which has the real one. */
export const host = (core: Core): Hosted => ROUSE_LOADER.takeCore({ core, lifecycle, invoke });
