import { hasOutside } from "../../lib/text.ts";
import { countedFetch, MAX_SKILL_REQUESTS, openSkills } from "../../skills/toolbox.ts";
import type { Agent } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import { ownerContext } from "../context.ts";
import type { AgentEntry } from "../kind.ts";
import { fence, instructionsFor } from "../prompt.ts";
import { Suspension } from "../suspension.ts";
import { limitingFiles } from "./file-memory.ts";
import { fetchFiles } from "./files.ts";
import { headerRule } from "./header.ts";
import type { Provider } from "./provider.ts";
import { runCalls } from "./tools.ts";

const MAX_TOOL_STEPS = 10;
/** A model with no tools that calls one anyway is told so, and may answer again. */
const STEPS_WITHOUT_TOOLS = 1;
/** For retries with less history, or without streaming. With skills, such a retry uses up a tool step. */
const SPARE_REQUESTS = 2;

const modelRequests = (skills: string[]): number =>
  1 + (skills.length ? MAX_TOOL_STEPS : STEPS_WITHOUT_TOOLS + SPARE_REQUESTS);

/** An agent whose turns Rouse runs itself: a model, the session's history and the turn's skills. */
export const modelAgent = (app: App, entry: AgentEntry, loadProvider: () => Promise<Provider>): Agent =>
  limitingFiles(agentOf(app, entry, loadProvider));

const agentOf = (app: App, entry: AgentEntry, loadProvider: () => Promise<Provider>): Agent => ({
  requests(handling) {
    const skills = handling.skills ?? entry.skills ?? [];
    return modelRequests(skills) + (skills.length || handling.files ? MAX_SKILL_REQUESTS : 0);
  },

  async run(turn) {
    const [{ converse }, provider, context] = await Promise.all([
      import("./tool-loop.ts"),
      loadProvider(),
      ownerContext(app, turn),
    ]);
    const { skills } = turn;
    const fetch = countedFetch(turn.signal);
    const [{ tools, missing, instructions, close }, files] = await Promise.all([
      openSkills(app, skills, { turn, fetch }),
      fetchFiles(app, turn, fetch),
    ]);
    if (instructions.some(hasOutside)) turn.noteOutsideText();
    try {
      return await converse(turn, {
        provider,
        system: [instructionsFor(entry, headerRule(app.config.timezone)), ...instructions.map(fence)].join("\n\n"),
        timeZone: app.config.timezone,
        isChat: turn.handling.trigger === "owner",
        ...context,
        files,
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

/** Runs the next call of a step that has asked for approval. It never replies: the turn's agent goes on afterwards. */
export const pendingCalls = (app: App): Agent => ({
  requests: () => MAX_SKILL_REQUESTS,

  async run(turn) {
    const { close, ...opened } = await openSkills(app, turn.skills, { turn, fetch: countedFetch(turn.signal) });
    try {
      await runCalls(turn, { ...opened, redact: (text) => app.config.redact(text) });
      throw new Suspension();
    } finally {
      app.platform.waitUntil(close());
    }
  },
});
