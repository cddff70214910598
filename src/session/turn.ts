import type { Turn } from "../types/agent.ts";
import type { SessionContext } from "./context.ts";
import { historyBefore } from "./history.ts";
import { readMessage } from "./listing.ts";
import { notifyOwner } from "./notify.ts";
import type { StoredMessage } from "./record.ts";

const KEPT_TOOL_CALLS = 100;

/** What an agent is handed. All that it records goes into the message's progress. */
export function turnFor(
  { app, inbox, store, reporter, loop }: SessionContext,
  stored: StoredMessage,
  given: Pick<Turn, "prompt" | "agent" | "targets" | "signal">,
): Turn {
  const { message, handling, progress } = stored;
  return {
    ...given,
    message: {
      ...message,
      // Few agents look at the payload, and it can be a megabyte.
      get raw(): unknown {
        return readMessage(store, message.id)?.raw;
      },
    },
    handling,
    key: progress.revivals ? `${message.id}#${progress.revivals}` : message.id,
    history: () => historyBefore(inbox, stored.seq),
    emit(name, data) {
      reporter.emit(name, data, handling.chain);
      void loop.schedule();
    },
    notifyOwner: (id, text) => notifyOwner(app, { id: `${message.id}:${id}`, text }),
    async once<Result>(name: string, write: () => Promise<Result>): Promise<Result> {
      const earlier = progress.writes?.[name];
      if (earlier) return earlier.result as Result;
      const result = await write();
      progress.writes = { ...progress.writes, [name]: { result } };
      if (!given.signal.aborted) inbox.saveProgress(stored);
      return result;
    },
    note({ tokens = 0, toolCall }) {
      progress.tokens += tokens;
      if (!toolCall) return;
      const error = toolCall.error && app.config.redact(toolCall.error);
      progress.toolCalls = [...progress.toolCalls, { ...toolCall, error }].slice(-KEPT_TOOL_CALLS);
    },
  };
}
