import type { LanguageModel } from "ai";
import { allowedSkills, MAX_SKILL_REQUESTS, openSkills } from "../../skills/toolbox.ts";
import type { Agent } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { AgentEntry } from "../kind.ts";
import { instructionsFor, ownerContext } from "../prompt.ts";

const MAX_TOOL_STEPS = 10;
/** A model with no tools that calls one anyway is told so, and may answer again. */
const STEPS_WITHOUT_TOOLS = 1;

/** An agent whose turns Rouse runs itself: a model, the session's history and the turn's skills. */
export const modelAgent = (app: App, entry: AgentEntry, loadModel: () => Promise<LanguageModel>): Agent => ({
  requests: (handling) =>
    1 + (allowedSkills(entry.skills, handling).length ? MAX_TOOL_STEPS + MAX_SKILL_REQUESTS : STEPS_WITHOUT_TOOLS),

  async run(turn) {
    const [{ converse }, model, context] = await Promise.all([
      import("./tool-loop.ts"),
      loadModel(),
      ownerContext(app, turn),
    ]);
    const { tools, missing, close } = await openSkills(app, allowedSkills(entry.skills, turn.handling), turn);
    const notice = missing.length
      ? `\nThese skills are out of order; say so if you need one: ${missing.join(", ")}.`
      : "";
    try {
      return await converse(turn, {
        model,
        system: instructionsFor(app, entry) + notice,
        context,
        tools,
        toolSteps: Object.keys(tools).length ? MAX_TOOL_STEPS : STEPS_WITHOUT_TOOLS,
        redact: (text) => app.config.redact(text),
      });
    } finally {
      await close();
    }
  },
});
