import { runCalls } from "../../agents/models/tools.ts";
import { notifyOwner } from "../../session/notify.ts";
import { loneTurn } from "../../session/turn/lone-turn.ts";
import { cronSkill } from "../../skills/cron.ts";
import { historySkill } from "../../skills/history.ts";
import { countedFetch } from "../../skills/toolbox.ts";
import type { Turn } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { Tool } from "../../types/skill.ts";
import type { Call, CallResult } from "../../types/step.ts";

/** Always the built-in skills, even if the config has an entry of the same name. */
const SKILLS = { cron: cronSkill, history: historySkill };
/** The session of its reminders. The owner's `sessions` entry, and not the caller, decides where they are posted. */
const SESSION = "mcp";

interface OpenTools {
  tools: Record<string, Tool>;
  /** A failure is a result too. */
  call(name: string, input: object): Promise<CallResult>;
}

/** The skills' own tools, run as a model's calls are. */
export async function openTools(app: App, signal: AbortSignal): Promise<OpenTools> {
  const turn = turnFor(app, signal);
  const tools: Record<string, Tool> = {};
  for (const [id, skill] of Object.entries(SKILLS)) {
    const opened = await skill(app).open({ turn, fetch: countedFetch(signal) });
    for (const [name, tool] of Object.entries(opened.tools)) tools[`${id}_${name}`] = checked(tool);
  }
  return {
    tools,
    async call(name, input) {
      const call: Call = { id: name, name, input };
      // A batch has several calls at once, so each needs steps of its own.
      const own = turnFor(app, signal);
      own.steps.add({ provider: "", content: [], text: "", calls: [call] }, false);
      await runCalls(own, { tools, missing: [], redact: app.config.redact });
      return call.result as CallResult;
    },
  };
}

/** What the caller has read is not known, so its turn is never clean. */
const turnFor = (app: App, signal: AbortSignal): Turn => ({
  ...loneTurn({
    agent: "rouse:mcp",
    sessionId: SESSION,
    handling: { trigger: "mcp", skills: [], accounts: [] },
    signal,
  }),
  notifyOwner: (id, text) => notifyOwner(app, { id: `mcp:${id}`, text }),
  emit: (name, data) => app.platform.waitUntil(app.object("bus").publishOnce(crypto.randomUUID(), name, data)),
});

/** A field that the tool would drop, such as `skills`, is refused. */
const checked = (tool: Tool): Tool => ({
  ...tool,
  run(input) {
    tool.check?.(input);
    return tool.run(input);
  },
});
