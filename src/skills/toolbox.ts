import { open } from "../lib/client.ts";
import { RouseError } from "../lib/errors.ts";
import type { Turn } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import type { Handling } from "../types/message.ts";
import type { OpenSkill, Tool } from "../types/skill.ts";
import { createSkill } from "./index.ts";

/** The outside requests that a turn's skills share. With the model's own, a turn stays under the Free plan's 50. */
export const MAX_SKILL_REQUESTS = 29;

/** A turn that carries a stranger's text always comes with its trigger's own list, which may be empty. */
export const allowedSkills = (agentsSkills: string[] | undefined, handling: Handling): string[] => [
  ...new Set(handling.skills ?? agentsSkills),
];

interface Toolbox {
  tools: Record<string, Tool>;
  /** The skills that could not be opened. The turn goes on without them. */
  missing: string[];
  close(): Promise<void>;
}

export async function openSkills(app: App, ids: string[], turn: Turn): Promise<Toolbox> {
  const context = { turn, fetch: countedFetch(turn.signal) };
  const openSkill = async (id: string): Promise<OpenSkill | undefined> => {
    try {
      return await createSkill(app, id).open(context);
    } catch (error) {
      turn.note({ toolCall: { name: id, error: app.config.redact(RouseError.from(error).message) } });
    }
  };
  const opened = await Promise.all(ids.map(openSkill));
  const tools = opened.flatMap((skill, index) =>
    Object.entries(skill?.tools ?? {}).map(([name, tool]) => [toolName(`${ids[index]}_${name}`), tool]),
  );
  return {
    tools: Object.fromEntries(tools),
    missing: ids.filter((_, index) => !opened[index]),
    close: async () => void (await Promise.allSettled(opened.map(async (skill) => skill?.close?.()))),
  };
}

/** The names that every model's API takes. */
const toolName = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, 64);

function countedFetch(turnSignal: AbortSignal): typeof fetch {
  let left = MAX_SKILL_REQUESTS;
  return async (input, init) => {
    if (left-- <= 0) {
      throw new RouseError("request_limit", `this turn has used its ${MAX_SKILL_REQUESTS} outside requests`);
    }
    const signal = init?.signal ? AbortSignal.any([turnSignal, init.signal]) : turnSignal;
    const request = new Request(input, { ...init, redirect: "manual" });
    return open(request.url, { headers: request.headers, signal }, (_, settings) => fetch(request, settings));
  };
}
