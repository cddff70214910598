import type { Config } from "../config/load.ts";
import { RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";
import { DAY, iso, SECOND } from "../lib/time.ts";
import { withTimeout } from "../lib/timeout.ts";
import { lifecycle } from "../platform/lifecycle.ts";
import type { Attempt } from "../types/message.ts";
import type { Problem } from "../types/problem.ts";
import type { Tries } from "./retry.ts";
import { interrupted, nextTry, plannedRestart } from "./retry.ts";

interface Call<Result> {
  subject: string;
  tries: Tries;
  /** Default 30 s. */
  timeoutMs?: number;
  /** A timeout uses up all attempts. */
  isTimeoutFinal?: boolean;
  unsafeToRepeat?: boolean;
  controller?: AbortController;
  /** Stores that the call is under way, so that a crash during it counts as a failure. */
  begin?(tries: Tries): void;
  run(signal: AbortSignal): Promise<Result>;
}

/** `next` is unset if the work is given up. `problem` is set if the owner should know. */
export interface Setback {
  next: Tries | undefined;
  problem: Problem | undefined;
}

export type Outcome<Result> = { attempt: Attempt } & (
  | { ok: true; result: Result; next?: undefined }
  | ({ ok: false; error: RouseError } & Setback)
);

export const DEFAULT_TIMEOUT = 30 * SECOND;
const MAX_CAUSE = 500;

/** Makes one attempt at a call to an agent, a channel or a subscriber, and says what is to happen next. */
export async function attempt<Result>(config: Config, call: Call<Result>): Promise<Outcome<Result>> {
  const { subject, tries, timeoutMs = DEFAULT_TIMEOUT, controller = new AbortController() } = call;
  const startedAt = tries.startedAt ?? Date.now();
  const record = (): Attempt => ({ at: iso(startedAt), subject, durationMs: Date.now() - startedAt });

  let error = lifecycle.wasStoppedOnPurpose(startedAt) ? plannedRestart() : interrupted();
  if (tries.startedAt === undefined) {
    call.begin?.({ ...tries, startedAt });
    try {
      const result = await lifecycle.track(() => withTimeout(timeoutMs, call.run, controller));
      return { ok: true, result, attempt: record() };
    } catch (thrown) {
      // Storage closes before the call is aborted, so an interrupted write stays recorded as begun.
      if (lifecycle.state === "ended") controller.abort(thrown);
      lifecycle.throwIfEnded();
      error = RouseError.from(thrown);
    }
  }
  if (call.unsafeToRepeat && (error.code === "interrupted" || error.code === "timeout")) {
    error = new RouseError("outcome_unknown", `${error.message}, so it may have been sent`, { kind: "refused" });
  }

  const cause = clip(config.redact(error.message), MAX_CAUSE);
  const isFinal = call.isTimeoutFinal && error.code === "timeout";
  const next = isFinal ? undefined : nextTry(tries, error, config.retentionDays * DAY);
  const { kind = "failed", fix } = error.details;
  // A restart is not the service's fault. Any other failure counts as an outage while it is retried.
  const lasting = kind === "failed" || kind === "refused" ? "unavailable" : kind;
  const trouble: Problem["kind"] | undefined = !next ? "dead" : error.code === "interrupted" ? undefined : lasting;
  const problem = trouble && {
    subject: (next && error.details.subject) || subject,
    kind: trouble,
    code: error.code,
    cause,
    fix,
  };
  return { ok: false, error, next, problem, attempt: { ...record(), error: cause } };
}
