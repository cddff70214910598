import type { Lifecycle } from "../lifecycle.ts";
import type { invoke } from "../remote.ts";
import type { Core, Hosted, Platform } from "../types.ts";
import { EVAL_BINDING } from "./control.ts";

type Env = Platform["env"];

/** A version has its own copy of each module. Only its own `invoke` knows its errors by their class. */
interface Parts {
  core: Core;
  lifecycle: Lifecycle;
  invoke: typeof invoke;
}

export type Handlers = Record<string, (...args: unknown[]) => unknown>;

/** The project's entry, evaluated once with one config. */
export interface Version extends Parts {
  /** The entry's default export. */
  worker: Handlers;
  load: LoadVersion;
  envOf(started: Env): Env;
}

/** What a version calls as it loads. */
export interface Loader {
  importAll(names: string[]): Promise<Record<string, object>>;
  takeCore(parts: Parts): Hosted;
  takeWorker(worker: Handlers): void;
}

export type LoadVersion = (config: string, loader: Loader) => Promise<void>;

/** `variables` replace those that the process was started with. Its other bindings stay. */
export async function loadVersion(
  load: LoadVersion,
  config: string,
  hosted: Hosted,
  variables?: Env,
): Promise<Version> {
  let env: Env | undefined;
  const envOf = (started: Env): Env => {
    env ??= variables
      ? {
          ...Object.fromEntries(Object.entries(started).filter(([, value]) => typeof value !== "string")),
          ...variables,
        }
      : started;
    return env;
  };
  const importOne = async (name: string): Promise<[string, object]> => {
    const module = await import(name);
    return [name, { __esModule: true, ...module, ...(name === "cloudflare:workers" && { env: envOf(module.env) }) }];
  };
  const loaded: { parts?: Parts; worker?: Handlers } = {};
  await load(config, {
    importAll: async (names) => Object.fromEntries(await Promise.all(names.map(importOne))),
    takeCore(parts) {
      loaded.parts = parts;
      return hosted;
    },
    takeWorker(worker) {
      loaded.worker = worker;
    },
  });
  const { parts, worker } = loaded;
  if (!parts || !worker) throw new Error("the entry does not export the `worker` of a call to `rouse()`");
  return { ...parts, worker, load, envOf };
}

/** Not an import, since neither runtime ever frees a module. */
export function evaluate(code: string, env: Env): LoadVersion {
  const binding = env[EVAL_BINDING] as { newFunction(body: string, name: string): () => LoadVersion } | undefined;
  const body = `return ${code}`;
  return (binding ? binding.newFunction(body, "worker") : new Function(body))();
}
