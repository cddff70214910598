import { RouseError } from "./errors.ts";
import { SECOND } from "./time.ts";

/** Runs `call` with a signal that aborts at the timeout or with `controller`, and stops waiting for it then. */
export async function withTimeout<Result>(
  timeoutMs: number,
  call: (signal: AbortSignal) => Promise<Result>,
  controller: AbortController = new AbortController(),
): Promise<Result> {
  const { signal } = controller;
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));
  const timeOut = (): void => controller.abort(new RouseError("timeout", `no answer within ${timeoutMs / SECOND} s`));
  const timer = setTimeout(timeOut, timeoutMs);
  try {
    return await Promise.race([aborted, call(signal)]);
  } finally {
    clearTimeout(timer);
  }
}
