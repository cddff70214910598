import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";
import { type StatusReport, ZONE_HEADER } from "../../types/status.ts";
import { printError, useZone } from "../output.ts";
import type { Launch, Place, Running } from "./launch.ts";
import { removeErased, removeStoredCache } from "./sweep.ts";
import type { Version } from "./version.ts";

/** One process of the runtime, which keeps its port and its connections while one version follows another. */
export class Server {
  version: Version;
  url = "";
  readonly #launch: Launch;
  readonly #place: Required<Place>;
  #running: Running | undefined;

  constructor(launch: Launch, place: Required<Place>, version: Version) {
    this.version = version;
    this.#launch = launch;
    this.#place = place;
  }

  token(): string {
    return this.version.env.ROUSE_TOKEN;
  }

  async start(): Promise<StatusReport> {
    removeStoredCache(this.#place.stateDir);
    // Until it has answered, a crash is a failed start.
    const onCrash = (): void => this.#running && this.#place.onCrash();
    const running = await this.#launch(this.version, { ...this.#place, onCrash });
    this.url = running.url;
    try {
      const status = await askStatus(this.url, this.version.env.ROUSE_TOKEN);
      this.#running = running;
      return status;
    } catch (error) {
      await running.stop();
      throw error;
    }
  }

  /** If the version cannot be loaded, the one that runs is left as it is. */
  async reload(version: Version): Promise<StatusReport> {
    const code = version.code === this.version.code ? undefined : version.code;
    if (code) await this.#tryOut(version);
    await this.#whileRunning((running) => running.command({ name: "reload", ...version, code }));
    this.version = version;
    return this.#whileRunning(() => askStatus(this.url, version.env.ROUSE_TOKEN));
  }

  /** Gives running work a few seconds to finish. */
  async stop(): Promise<void> {
    const running = this.#running;
    this.#running = undefined;
    await running?.command({ name: "stop" }).catch(() => {});
    await running?.stop();
  }

  /** A tick that a reload cuts off is no loss, since one follows each reload. */
  tick(): void {
    this.#whileRunning(async (running) => {
      await running.tick();
      await removeErased(this.#place.stateDir, running);
    }).catch((error: unknown) => printError(`rouse: a tick failed: ${RouseError.from(error).message}`));
  }

  /** New code first loads in a process of its own with no state, where it can hang or crash and harm nothing. */
  async #tryOut(version: Version): Promise<void> {
    const stateDir = mkdtempSync(join(tmpdir(), "rouse-"));
    const remove = (): void => rmSync(stateDir, { recursive: true, force: true });
    process.once("exit", remove);
    try {
      await this.#whileRunning(async () => {
        const trial = await this.#launch(version, { stateDir, host: "127.0.0.1", port: 0, onCrash() {} });
        await trial.command({ name: "ping" }).finally(trial.stop);
      });
    } finally {
      process.off("exit", remove);
      remove();
    }
  }

  /** Never settles once a stop has begun, since the process is about to exit and failures are expected. */
  async #whileRunning<Result>(work: (running: Running) => Promise<Result>): Promise<Result> {
    const never = new Promise<never>(() => {});
    return this.#running ? work(this.#running).finally(() => !this.#running && never) : never;
  }
}

/** Not through `callApi`, whose token is the one in `.dev.vars` now, and may not be this version's. */
async function askStatus(url: string, token: string): Promise<StatusReport> {
  const response = await fetch(`${url}/api/status`, {
    headers: { authorization: `Bearer ${token}`, connection: "close" },
    signal: AbortSignal.timeout(MINUTE),
  }).catch(() => {
    throw new RouseError("unreachable", `the Worker started, but does not answer at ${url}`);
  });
  useZone(response.headers.get(ZONE_HEADER));
  const answer = (await response.json().catch(() => undefined)) as
    | (StatusReport & { error?: { message?: string; fix?: string } })
    | undefined;
  if (response.ok && answer?.triggers) return answer;
  const { message = `the Worker does not answer like Rouse (HTTP ${response.status})`, fix } = answer?.error ?? {};
  throw new RouseError("bad_start", message, { fix });
}
