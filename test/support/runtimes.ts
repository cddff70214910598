// Starting workerd costs more than most tests, so a process that one test leaves is emptied and given to the next.
import { mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { withConfig } from "../../src/cli/serve/bundle.ts";
import { loadRuntime } from "../../src/cli/serve/load-runtime.ts";
import type { Runtime } from "../../src/cli/serve/runtime.ts";
import { runtime } from "./builds.ts";
import type { TestState } from "./controls.ts";

/** Each use leaves memory behind. */
const MAX_USES = 25;
const MAX_IDLE = 4;
const CLOSE_TIMEOUT_MS = 10_000;

export interface Settings {
  /** Tells this Rouse from the others that the process has held. */
  id: string;
  config: string;
  state: TestState;
  env: Record<string, string>;
}

interface TestRuntime extends Pick<Runtime, "port" | "pid" | "tick"> {
  /** Kills the process, and starts another on the same port and storage. */
  restart(settings: Settings): Promise<void>;
  release(): Promise<void>;
}

interface Process {
  /** The path of its bundle. */
  script: string;
  stateDir: string;
  running: Runtime;
  uses: number;
}

const idle: Process[] = [];

async function launch(script: string, stateDir: string, port: number, settings: Settings): Promise<Runtime> {
  const start = await loadRuntime(runtime);
  const options = { stateDir, host: "127.0.0.1", port };
  if (runtime === "deno") {
    // Deno caches the compiled code of a file that it has seen before.
    const globals = `Object.assign(globalThis, { ROUSE_CONFIG, TEST_STATE: ${JSON.stringify(settings.state)} })`;
    const first = `data:text/javascript;base64,${Buffer.from(withConfig(globals, settings.config)).toString("base64")}`;
    return start({ ...options, env: settings.env, script: `import "${first}"; import "file://${script}";` });
  }
  const parts = [
    `function evaluate(module, require, console, ROUSE_CONFIG, TEST_STATE) {${readFileSync(script, "utf8")}}`,
    `const FIRST = ${JSON.stringify(settings)};`,
    readFileSync(new URL("reusable-worker.js", import.meta.url), "utf8"),
  ];
  return start({ ...options, env: {}, script: parts.join("\n"), flags: ["nodejs_als", "unsafe_module"] });
}

async function tell({ running }: Process, command: "open" | "close", settings?: Settings): Promise<void> {
  const response = await fetch(`http://127.0.0.1:${running.port}/__test/${command}`, {
    method: "POST",
    headers: { connection: "close" },
    body: JSON.stringify(settings),
    signal: command === "close" ? AbortSignal.timeout(CLOSE_TIMEOUT_MS) : undefined,
  });
  const text = await response.text();
  if (!response.ok) throw new Error(`could not ${command} Rouse: ${text}`);
}

async function empty(used: Process): Promise<void> {
  await tell(used, "close");
  // workerd deletes only the objects that are in memory.
  const objects = join(used.stateDir, "workerd", "do");
  for (const file of readdirSync(objects, { recursive: true, encoding: "utf8" }))
    if (/[0-9a-f]{64}\.sqlite/.test(file)) rmSync(join(objects, file), { force: true });
}

/** Runs a bundle on empty storage. With `ownDir`, it gets a process of its own, which keeps its state there. */
export async function acquire(script: string, settings: Settings, ownDir?: string): Promise<TestRuntime> {
  const index = ownDir ? -1 : idle.findLastIndex((each) => each.script === script);
  let [used] = index < 0 ? [] : idle.splice(index, 1);
  if (used) await tell(used, "open", settings);
  else {
    const stateDir = ownDir ?? mkdtempSync(join(process.env.ROUSE_TEST_STATE as string, "state-"));
    used = { script, stateDir, running: await launch(script, stateDir, 0, settings), uses: 0 };
  }
  const own = used;
  return {
    port: own.running.port,
    get pid() {
      return own.running.pid;
    },
    tick: () => own.running.tick(),
    async restart(next) {
      await own.running.stop();
      own.running = await launch(script, own.stateDir, own.running.port, next);
    },
    async release() {
      if (ownDir || runtime === "deno" || ++own.uses >= MAX_USES) return own.running.stop();
      await empty(own).then(() => idle.push(own), own.running.stop);
      if (idle.length > MAX_IDLE) await idle.shift()?.running.stop();
    },
  };
}
