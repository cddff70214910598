import { clip } from "../lib/text.ts";
import type { Turn, Usage } from "../types/agent.ts";
import type { Spent } from "../types/usage.ts";
import type { SessionContext } from "./context.ts";
import { historyOf } from "./history.ts";
import { readMessage } from "./listing.ts";
import { notifyOwner } from "./notify.ts";
import type { StoredMessage } from "./record.ts";
import { addSpent } from "./spending.ts";

const KEPT_TOOL_CALLS = 100;

export const turnKey = ({ message, progress }: StoredMessage): string =>
  progress.revivals ? `${message.id}#${progress.revivals}` : message.id;

/**
 * What an agent is handed. All that it records goes into the message's progress. An agent can run on after its attempt
 * has ended, so that is written to the message as it is by then, which `latest` gives.
 */
export function turnFor(
  context: SessionContext,
  stored: StoredMessage,
  latest: () => StoredMessage | undefined,
  given: Pick<Turn, "prompt" | "agent" | "targets" | "signal">,
  spend: (usage: Partial<Usage>) => Spent,
): Turn {
  const { app, inbox, reporter, loop } = context;
  const { message, handling } = stored;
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
    key: turnKey(stored),
    ...historyOf(context, stored.seq, given),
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
    note({ toolCall, model, ...usage }) {
      const record = latest();
      if (!record) return;
      if (Object.values(usage).some((value) => value !== undefined))
        addSpent(record.progress, given.agent, spend(usage));
      if (model) record.progress.model = clip(model, 200);
      if (toolCall) {
        const error = toolCall.error && app.config.redact(toolCall.error);
        record.progress.toolCalls = [...record.progress.toolCalls, { ...toolCall, error }].slice(-KEPT_TOOL_CALLS);
      }
      // The attempt that is under way stores its notes as it ends.
      if (record !== stored) inbox.saveProgress(record);
    },
  };
}
