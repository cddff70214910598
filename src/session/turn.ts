import type { Turn } from "../types/agent.ts";
import type { SessionContext } from "./context.ts";
import { historyOf } from "./history.ts";
import { readMessage } from "./listing.ts";
import { notifyOwner } from "./notify.ts";
import type { StoredMessage } from "./record.ts";

const KEPT_TOOL_CALLS = 100;

/**
 * What an agent is handed. All that it records goes into the message's progress. An agent can run on after its attempt
 * has ended, so that is written to the message as it is by then, which `latest` gives.
 */
export function turnFor(
  context: SessionContext,
  stored: StoredMessage,
  latest: () => StoredMessage | undefined,
  given: Pick<Turn, "prompt" | "agent" | "targets" | "signal">,
): Turn {
  const { app, inbox, reporter, loop } = context;
  const { message, handling, progress } = stored;
  return {
    ...given,
    message: {
      ...message,
      // Few agents look at the payload, and it can be a megabyte.
      get raw(): unknown {
        return readMessage(context, message.id)?.raw;
      },
    },
    handling,
    key: progress.revivals ? `${message.id}#${progress.revivals}` : message.id,
    ...historyOf(context, stored.seq, given.agent),
    emit(name, data) {
      reporter.emit(name, data, handling.chain);
      void loop.schedule();
    },
    notifyOwner: (id, text) => notifyOwner(app, { id: `${message.id}:${id}`, text }),
    async once<Result>(name: string, write: () => Promise<Result>): Promise<Result> {
      const earlier = latest()?.progress.writes?.[name];
      if (earlier) return earlier.result as Result;
      const result = await write();
      const record = latest();
      if (!record) return result;
      record.progress.writes = { ...record.progress.writes, [name]: { result } };
      inbox.saveProgress(record);
      return result;
    },
    note({ tokens = 0, toolCall }) {
      const record = latest();
      if (!record) return;
      record.progress.tokens += tokens;
      if (toolCall) {
        const error = toolCall.error && app.config.redact(toolCall.error);
        record.progress.toolCalls = [...record.progress.toolCalls, { ...toolCall, error }].slice(-KEPT_TOOL_CALLS);
      }
      // The attempt that is under way stores its notes as it ends.
      if (record !== stored) inbox.saveProgress(record);
    },
  };
}
