import { RouseError } from "../../lib/errors.ts";
import type { SessionContext } from "../context.ts";
import type { TurnState } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";

/** Running writes, by session, then message and name. The next attempt waits for a write that is still running. */
const underWay = new WeakMap<SessionContext, Map<string, Promise<unknown>>>();

/** Implements `turn.once`. A write is recorded before it runs. A write that throws may be retried. */
export async function once<Result>(
  context: SessionContext,
  latest: () => StoredMessage | undefined,
  messageId: string,
  name: string,
  write: () => Promise<Result>,
): Promise<Result> {
  const running = underWay.get(context) ?? new Map<string, Promise<unknown>>();
  underWay.set(context, running);
  const key = JSON.stringify([messageId, name]);
  if (running.has(key)) return running.get(key) as Promise<Result>;

  const { writes = {} } = latest()?.progress.turn ?? {};
  const earlier = Object.hasOwn(writes, name) ? writes[name] : undefined;
  if (earlier && !earlier.isUnderWay) return earlier.result as Result;
  if (earlier) {
    throw new RouseError("outcome_unknown", `Rouse restarted during the write "${name}", so it may have been made`, {
      kind: "refused",
      fix: "check that, and retry the message to make the write again",
    });
  }

  const note = (state?: NonNullable<TurnState["writes"]>[string]): void => {
    const stored = latest();
    if (!stored) return;
    const { [name]: _, ...others } = stored.progress.turn.writes ?? {};
    stored.progress.turn.writes = state ? { ...others, [name]: state } : others;
    context.inbox.saveProgress(stored);
  };
  const run = async (): Promise<Result> => {
    note({ isUnderWay: true });
    const result = await (async () => write())().catch((error: unknown) => {
      note();
      throw error;
    });
    note({ result });
    return result;
  };
  const result = run().finally(() => running.delete(key));
  running.set(key, result);
  return result;
}
