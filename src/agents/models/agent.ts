import { hasOutside } from "../../lib/text.ts";
import { allowedSkills, countedFetch, MAX_SKILL_REQUESTS, openSkills } from "../../skills/toolbox.ts";
import type { Agent } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { AgentEntry } from "../kind.ts";
import { fence, instructionsFor, ownerContext } from "../prompt.ts";
import { limitingFiles } from "./file-memory.ts";
import { fetchFiles } from "./files.ts";
import { headerRule } from "./header.ts";
import type { Provider } from "./provider.ts";

const MAX_TOOL_STEPS = 10;
/** A model with no tools that calls one anyway is told so, and may answer again. */
const STEPS_WITHOUT_TOOLS = 1;
/** For asking again with less history, or without a stream. With skills, that takes the place of a tool step. */
const SPARE_REQUESTS = 2;

const modelRequests = (skills: string[]): number =>
  1 + (skills.length ? MAX_TOOL_STEPS : STEPS_WITHOUT_TOOLS + SPARE_REQUESTS);

/** An agent whose turns Rouse runs itself: a model, the session's history and the turn's skills. */
export const modelAgent = (app: App, entry: AgentEntry, loadProvider: () => Promise<Provider>): Agent =>
  limitingFiles(agentOf(app, entry, loadProvider));

const agentOf = (app: App, entry: AgentEntry, loadProvider: () => Promise<Provider>): Agent => ({
  requests(handling) {
    const skills = allowedSkills(entry.skills, handling);
    return modelRequests(skills) + (skills.length || handling.files ? MAX_SKILL_REQUESTS : 0);
  },

  async run(turn) {
    const [{ converse }, provider, context] = await Promise.all([
      import("./tool-loop.ts"),
      loadProvider(),
      ownerContext(app, turn),
    ]);
    // Neither a deploy nor a fallback gives a turn that has begun more than it had.
    const had = turn.steps.all().at(-1)?.skills;
    const skills = allowedSkills(entry.skills, turn.handling).filter((id) => had?.includes(id) ?? true);
    const fetch = countedFetch(turn.signal);
    const [{ tools, missing, instructions, close }, files] = await Promise.all([
      openSkills(app, skills, { turn, fetch }),
      fetchFiles(app, turn, fetch),
    ]);
    if (instructions.some(hasOutside)) turn.noteExposure("context");
    try {
      return await converse(turn, {
        provider,
        system: [instructionsFor(entry, headerRule(app.config.timezone)), ...instructions.map(fence)].join("\n\n"),
        timeZone: app.config.timezone,
        isChat: turn.handling.trigger === "owner",
        context,
        files,
        skills,
        tools,
        missing,
        toolSteps: Object.keys(tools).length ? MAX_TOOL_STEPS : STEPS_WITHOUT_TOOLS,
        requests: modelRequests(skills),
        redact: (text) => app.config.redact(text),
      });
    } finally {
      // Not awaited: a restart meanwhile would lose the reply.
      app.platform.waitUntil(close());
    }
  },
});
