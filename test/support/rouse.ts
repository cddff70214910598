import { readFileSync } from "node:fs";
import { expect, onTestFinished } from "vitest";
import type { MessagePage, MessageView, Status } from "../../src/types/message.ts";
import { runtime, workerScript } from "./builds.ts";
import { type CliOptions, runCli, spawnCli, tempDir } from "./cli.ts";
import type { Busy, Faults, TestState, Usage } from "./controls.ts";
import { acquire, type Settings } from "./runtimes.ts";
import { until } from "./until.ts";

export { runCli, runtime, spawnCli, tempDir, until };

const TOKEN = "test-token-0123456789abcdef";
const UNFINISHED: Status[] = ["queued", "running", "asking", "replying"];
const ALARM_DEADLINE_MS = 60_000;

type Env = Record<string, string | undefined>;
type Init = RequestInit & { duplex?: "half" };

interface StartOptions {
  env?: Env;
  entry?: string;
  /** The checkout that holds the entry. */
  root?: string;
  now?: number | string;
  stateDir?: string;
  /** In a process that no other test has used, as `peakMemory` needs. */
  alone?: boolean;
}

export type Rouse = Awaited<ReturnType<typeof startRouse>>;

/** A busy workerd can close a kept connection as idle while a request is on its way to it, and has not read that. */
const send = (url: string, init?: Init): Promise<Response> =>
  fetch(url, init).catch((error) =>
    ["UND_ERR_SOCKET", "ECONNRESET"].includes(error.cause?.code) && !init?.duplex
      ? fetch(url, init)
      : Promise.reject(error),
  );

/** Rouse on a real runtime, with empty state unless `stateDir` has some, stopped after the test. `now` sets the Worker's clock. */
export async function startRouse(config: object | string, options: StartOptions = {}) {
  const script = await workerScript(options.entry ?? "src/index.ts", options.root);
  let env: Env = { ROUSE_TOKEN: TOKEN, ...options.env };

  const id = crypto.randomUUID();
  const settings = (state: TestState): Settings => ({
    id,
    config: typeof config === "string" ? config : JSON.stringify(config),
    env: Object.fromEntries(Object.entries(env).filter((entry): entry is [string, string] => entry[1] !== undefined)),
    state,
  });
  const offset = options.now === undefined ? 0 : new Date(options.now).getTime() - Date.now();
  const ownDir = options.stateDir ?? (options.alone ? tempDir() : undefined);
  const running = await acquire(script, settings({ offset, alarms: {}, faults: {}, breaches: [] }), ownDir);
  onTestFinished(async () => {
    const breaches = await control("takeBreaches").finally(() => running.release());
    expect(breaches, "Cloudflare's limits").toEqual([]);
  });

  const url = `http://127.0.0.1:${running.port}`;
  const token = env.ROUSE_TOKEN ?? TOKEN;
  const cliOptions = (given: CliOptions = {}) => ({
    ...given,
    env: { ROUSE_URL: url, ROUSE_TOKEN: token, ...given.env },
  });
  const messagesPath = (session: string) => `/api/sessions/${encodeURIComponent(session)}/messages`;

  async function api(method: string, path: string, body?: unknown) {
    const response = await send(url + path, {
      method,
      headers: { authorization: `Bearer ${token}`, "content-type": "application/json" },
      body: body === undefined ? undefined : JSON.stringify(body),
    });
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
    return response.json();
  }
  const control = (name: string, argument: unknown = null) => api("POST", `/__test/${name}`, argument);

  /** Oldest first. */
  async function messages(session = "main"): Promise<MessageView[]> {
    const all: MessageView[] = [];
    let cursor: string | null = "";
    do {
      const page: MessagePage = await api(
        "GET",
        `${messagesPath(session)}?limit=100${cursor && `&cursor=${encodeURIComponent(cursor)}`}`,
      );
      all.push(...page.messages);
      cursor = page.nextCursor;
    } while (cursor);
    return all.reverse();
  }

  return {
    url,
    token,
    api,
    messages,
    /** Without the token. */
    fetch: (path: string, init?: Init) => send(url + path, init),
    send: (text: string, session = "main") => api("POST", messagesPath(session), { text }),
    tick: () => running.tick(),
    now: (): Promise<number> => control("now"),
    /** Replaces the faults in force; `{}` ends them. */
    faults: (faults: Faults) => control("faults", faults),
    /** Since the last start. */
    usage: (): Promise<Usage> => control("usage"),
    /** The limits of Cloudflare's that were passed. Any that a test does not take fail it. */
    takeBreaches: (): Promise<string[]> => control("takeBreaches"),
    pid: () => running.pid,
    /** The most memory that the runtime's process has held so far, in MB. Linux only. */
    peakMemory() {
      if (!ownDir) throw new Error("peakMemory needs the option `alone`");
      return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${running.pid}/status`, "utf8"))?.[1]) / 1024;
    },
    cli: (args: string[], given?: CliOptions) => runCli(args, cliOptions(given)),
    spawnCli: (args: string[], given?: CliOptions) => spawnCli(args, cliOptions(given)),

    /** Waits for `count` finished messages, and returns the finished ones. */
    async ended(session = "main", count = 1): Promise<MessageView[]> {
      let latest: MessageView[] = [];
      return until(async () => {
        latest = await messages(session);
        const finished = latest.filter(({ status }) => !UNFINISHED.includes(status));
        return finished.length >= count && finished;
      }).catch((cause) => {
        const states = latest.slice(-10).map(({ status, error }) => (error ? `${status} (${error})` : status));
        throw new Error(`${session} did not finish ${count} messages: [${states.join(", ")}]`, { cause });
      });
    },

    /**
     * Moves the Worker's clock, and waits until no alarm is due or running. `hanging` names the objects, as
     * `Session main`, whose alarm may keep running because the test holds up its call.
     */
    async advance(ms: number, { hanging = [] }: { hanging?: string[] } = {}) {
      await control("advance", ms);
      let busy: Busy = { due: [], running: [] };
      await until(async () => {
        busy = await control("busy");
        return busy.due.length === 0 && busy.running.every((object) => hanging.includes(object));
      }, ALARM_DEADLINE_MS).catch((cause) => {
        const alarms = `due [${busy.due.join(", ")}], running [${busy.running.join(", ")}]`;
        throw new Error(`the alarms did not come to rest after advance(${ms}): ${alarms}`, { cause });
      });
    },

    /** Kills the runtime and starts it again on the same port, state and clock. `env` adds to the earlier one. */
    async restart(changes: { config?: object | string; env?: Env } = {}) {
      const state = await control("state");
      config = changes.config ?? config;
      env = { ...env, ...changes.env };
      await running.restart(settings(state));
    },
  };
}
