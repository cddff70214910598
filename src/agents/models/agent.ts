import type { LanguageModel } from "ai";
import type { App } from "../../app.ts";
import type { AgentConfig } from "../../config/schema.ts";
import { allowedSkills, MAX_SKILL_REQUESTS, openSkills } from "../../skills/index.ts";
import type { Agent } from "../agent.ts";
import { instructionsFor, ownerContext } from "../prompt.ts";

const MAX_TOOL_STEPS = 10;

/** An agent whose turns Rouse runs itself: a model, the session's history and the turn's skills. */
export const modelAgent = (app: App, config: AgentConfig, loadModel: () => Promise<LanguageModel>): Agent => ({
  requests: (handling) => (allowedSkills(config, handling).length ? MAX_TOOL_STEPS + 1 + MAX_SKILL_REQUESTS : 1),

  async run(turn) {
    const [{ converse }, model, context] = await Promise.all([
      import("./tool-loop.ts"),
      loadModel(),
      ownerContext(app, turn),
    ]);
    const { tools, missing, close } = await openSkills(app, allowedSkills(config, turn.handling), turn);
    const notice = missing.length
      ? `\nThese skills are out of order; say so if you need one: ${missing.join(", ")}.`
      : "";
    try {
      return await converse(turn, {
        model,
        system: instructionsFor(app, config) + notice,
        context,
        tools,
        toolSteps: Object.keys(tools).length ? MAX_TOOL_STEPS : 0,
        redact: (text) => app.config.redact(text),
      });
    } finally {
      await close();
    }
  },
});
