import { randomUUID } from "node:crypto";
import { errorOf, request } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE } from "../../lib/time.ts";
import type { Connection } from "../../types/listening.ts";
import { lastingProblem } from "../../types/problem.ts";
import { printError } from "../output.ts";
import { backOff, type Receiver, within } from "./receiver.ts";

/** The running Worker. Its token can change with a reload. */
export interface Worker {
  url: string;
  token(): string;
}

/**
 * How often an update is tried before it is given up, by the Worker's answer. A 503 gets about 10 minutes. Any other
 * failure, such as a full queue or a runtime that has ended, is not the update's fault, and is retried without end.
 */
const TRIES: Record<string, number> = { http_400: 1, http_413: 1, http_500: 3, http_503: 25 };

/** Hands a channel's updates to the Worker, and tells it how the connection is doing. */
export function forwarder(worker: Worker, channel: string, signal: AbortSignal): Receiver {
  let reporting: Promise<unknown> = Promise.resolve();
  let reported: string | undefined;
  let failures = 0;

  /** Returns the last error if the tries run out. Throws only when the listening stops. */
  async function post(route: string, body: string, tries: typeof TRIES = {}): Promise<RouseError | undefined> {
    const url = `${worker.url}/api/channels/${encodeURIComponent(channel)}/${route}`;
    const triesLeft = { ...tries };
    for (let attempt = 1; ; attempt++) {
      const headers = { authorization: `Bearer ${worker.token()}`, connection: "close" };
      const error = await within(MINUTE, signal, (either) =>
        request(url, { method: "POST", headers, body, signal: either }),
      ).then((answer) => (answer.ok ? undefined : errorOf(answer)), RouseError.from);
      if (!error) return undefined;
      signal.throwIfAborted();
      triesLeft[error.code] = (triesLeft[error.code] ?? Infinity) - 1;
      if (triesLeft[error.code] === 0) return error;
      if (attempt === 3) printError(`rouse: channel ${channel} waits for the Worker: ${error.message}`);
      await backOff(attempt, signal);
    }
  }

  return {
    signal,
    async take(update) {
      const error = await post("updates", JSON.stringify(update ?? null), TRIES);
      // The update is passed over only once the alert is stored. So while nothing can be stored, none is lost.
      if (error) await post("losses", JSON.stringify({ id: randomUUID(), cause: error.message }));
    },
    report(error) {
      failures = error ? failures + 1 : 0;
      // Connections drop now and then. That is a problem only if the next try fails too.
      if (failures === 1 && error?.details.kind !== "setup") return;
      const connection: Connection = { failure: error && lastingProblem(`channel:${channel}`, error) };
      const body = JSON.stringify(connection);
      if (body === reported) return;
      reported = body;
      reporting = reporting.then(() => post("connection", body)).catch(() => {});
    },
  };
}
