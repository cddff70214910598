import type { AgentConfig } from "../../config/schema.ts";
import type { Agent } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import { taskFor } from "../prompt.ts";

export const nodeAgent = (app: App, config: Extract<AgentConfig, { type: "node" }>): Agent => ({
  async run(turn) {
    const link = app.object("NodeLink", config.node);
    const task = await taskFor(app, config, turn);
    turn.signal.throwIfAborted();
    // If the cancel is lost, the session's next task stops this one.
    turn.signal.addEventListener("abort", () => link.cancel(task.sessionId, task.key).catch(() => {}));
    const { reply, tokens } = await link.run(task);
    turn.note({ tokens });
    return reply;
  },
});
