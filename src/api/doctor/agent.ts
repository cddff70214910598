import { setUpAgent } from "../../agents/index.ts";
import type { TypedEntry } from "../../config/entries.ts";
import { RouseError } from "../../lib/errors.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { loneTurn } from "../../session/turn/lone-turn.ts";
import type { Turn } from "../../types/agent.ts";
import { App } from "../../types/app.ts";
import type { Trial } from "../../types/doctor.ts";
import type { Tool } from "../../types/skill.ts";

export const DOCTOR_SESSION = "rouse:doctor";
/** No entry can have this id. */
const SKILL = "rouse:doctor";

export const doctorsTurn = (agent: string, signal: AbortSignal, text?: string, skills: string[] = []): Turn =>
  loneTurn({ agent, signal, text, sessionId: DOCTOR_SESSION, handling: { trigger: "doctor", skills } });

/** A turn of a node, a hook or the owner's code can do anything, so only models and a gateway's chat are asked. */
export async function tryAgent(
  app: App,
  entry: TypedEntry & { mode?: string; skills?: string[] },
  signal: AbortSignal,
): Trial {
  const { agent, isModel, echoes, hasGate, timeoutMs } = setUpAgent(app, entry.id);
  if (hasGate) await requireBudget(app, entry.id);
  if (echoes) return;
  if (!isModel && entry.mode !== "chat") return "it is set up; no turn was started";
  return withTimeout(timeoutMs, async (timedOut) => {
    const either = AbortSignal.any([signal, timedOut]);
    if (isModel && entry.skills?.length) return tryTools(app, entry.id, either);
    await agent.run(doctorsTurn(entry.id, either, "This is a test. Use no tool, and reply with only OK."));
  });
}

/** Checks the budget directly, since a spent one becomes a problem only once a message waits for it. */
async function requireBudget(app: App, id: string): Promise<void> {
  const problem = await app.object("gate", id).budgetProblem();
  if (problem) throw new RouseError(problem.code, problem.cause, { fix: problem.fix });
}

/** The agent runs as it always does, but its one skill is made up for this turn. */
async function tryTools({ config, platform, triggerKinds }: App, id: string, signal: AbortSignal): Trial {
  let isCalled = false;
  const ping: Tool = {
    description: "Tests that tools work.",
    input: { type: "object", properties: {} },
    readOnly: true,
    trusted: true,
    async run() {
      isCalled = true;
      return "pong";
    },
  };
  const skills = { [SKILL]: { open: async () => ({ prefix: "doctor", tools: { ping } }) } };
  const app = new App({ ...config, skills: [{ id: SKILL, type: "custom" }] }, platform, { skills }, triggerKinds);
  const text = "This is a test. Call doctor_ping once, and then reply with only OK.";
  await setUpAgent(app, id).agent.run(doctorsTurn(id, signal, text, [SKILL]));
  return isCalled ? undefined : "it answered, but did not call the tool, so skills may not work with it";
}
