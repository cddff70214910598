import { isIPv6 } from "node:net";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";
import { type StatusReport, ZONE_HEADER } from "../../types/status.ts";
import { printError, useZone } from "../output.ts";
import type { Runtime, RuntimeOptions } from "./runtime.ts";
import type { Version } from "./version.ts";

type Place = Required<Pick<RuntimeOptions, "stateDir" | "host" | "port" | "onCrash">>;

/** One address and one state folder, held by one version at a time. */
export class Server {
  /** The last one that answered, or else the first. */
  version: Version;
  readonly #start: (options: RuntimeOptions) => Promise<Runtime>;
  readonly #place: Place;
  #runtime: Runtime | undefined;

  constructor(start: (options: RuntimeOptions) => Promise<Runtime>, place: Place, version: Version) {
    this.version = version;
    this.#start = start;
    this.#place = { ...place };
  }

  get url(): string {
    const { host, port } = this.#place;
    const address = { "0.0.0.0": "127.0.0.1", "::": "::1" }[host] ?? host;
    return `http://${isIPv6(address) ? `[${address}]` : address}:${port}`;
  }

  /** Stops what runs, since two versions cannot share the state. If this one does not answer, nothing is left running. */
  async run(version: Version = this.version): Promise<StatusReport> {
    const old = this.#runtime;
    this.#runtime = undefined;
    await old?.stop();
    // Until it has answered, a crash is a failed start.
    const onCrash = (): void => this.#runtime && this.#place.onCrash();
    const runtime = await this.#start({ ...this.#place, ...version, onCrash });
    this.#place.port = runtime.port;
    try {
      const status = await askStatus(this.url, version.env.ROUSE_TOKEN);
      this.#runtime = runtime;
      this.version = version;
      return status;
    } catch (error) {
      await runtime.stop();
      throw error;
    }
  }

  /** A tick that a reload skips or cuts off is no loss, since one follows each start. */
  tick(): void {
    const runtime = this.#runtime;
    runtime?.tick().catch((error: unknown) => {
      if (runtime === this.#runtime) printError(`rouse: a tick failed: ${RouseError.from(error).message}`);
    });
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
