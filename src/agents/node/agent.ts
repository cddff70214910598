import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import type { Config } from "../../config/load.ts";
import type { AgentKind } from "../kind.ts";
import { agentSchema } from "../kind.ts";
import { taskFor } from "../prompt.ts";

const schema = agentSchema("node", { node: field.id, token: field.secret(field.token) });
type NodeEntry = EntryOf<typeof schema>;

export const nodeAgentsIn = (config: Config): NodeEntry[] =>
  config.agents.filter((entry): entry is NodeEntry => entry.type === "node");

export const node: AgentKind<NodeEntry> = {
  schema,
  concurrency: 4,
  needs: (entry) => [`node:${entry.node}`],
  create: (entry, app) => ({
    async run(turn) {
      const link = app.object("node", entry.node);
      const task = await taskFor(app, entry, turn);
      turn.signal.throwIfAborted();
      // If the cancel is lost, the session's next task stops this one.
      turn.signal.addEventListener("abort", () => link.cancel(task.sessionId, task.key).catch(() => {}));
      const { reply, tokens } = await link.run(task);
      turn.note({ tokens });
      // The agent may have read outside text with its own tools.
      turn.noteOutsideText();
      return reply;
    },
  }),
};
