import { matchesPattern } from "../events/names.ts";
import type { Init } from "../lib/client.ts";
import { open } from "../lib/client.ts";
import { RouseError } from "../lib/errors.ts";
import { groupBy } from "../lib/groups.ts";
import type { MarkedText } from "../lib/text.ts";
import { checksum } from "../lib/text.ts";
import type { App } from "../types/app.ts";
import type { Handling } from "../types/message.ts";
import type { OpenSkill, SkillContext, Tool } from "../types/skill.ts";
import { createSkill } from "./index.ts";
import { reportOpening } from "./problems.ts";

/** The outside requests that a turn's skills and files share. With the model's own, a turn stays under the Free plan's 50. */
export const MAX_SKILL_REQUESTS = 29;

/** A turn that carries a stranger's text always comes with its trigger's own list, which may be empty. */
export const allowedSkills = (agentsSkills: string[] | undefined, handling: Handling): string[] => [
  ...new Set(handling.skills ?? agentsSkills),
];

interface Toolbox {
  tools: Record<string, Tool>;
  /** The skills that could not be opened. The turn goes on without them. */
  missing: string[];
  instructions: MarkedText[];
  close(): Promise<void>;
}

export async function openSkills(app: App, ids: string[], context: SkillContext): Promise<Toolbox> {
  const { turn } = context;
  const openSkill = async (id: string): Promise<OpenSkill | undefined> => {
    try {
      const skill = await createSkill(app, id).open(context);
      reportOpening(app, id, skill.problem);
      return skill;
    } catch (thrown) {
      const error = RouseError.from(thrown);
      turn.note({ toolCall: { name: id, error: app.config.redact(error.message) } });
      if (!turn.signal.aborted) reportOpening(app, id, error);
    }
  };
  const opened = await Promise.all(ids.map(openSkill));
  const tools = opened.flatMap((skill, index) =>
    Object.entries(skill?.tools ?? {}).map(([name, tool]): [string, Tool] => [
      `${skill?.prefix ?? ids[index]}_${name}`,
      tool,
    ]),
  );
  return {
    tools: byModelsNames(tools, turn.approve),
    missing: ids.filter((_, index) => !opened[index]),
    instructions: opened.flatMap((skill) => skill?.instructions ?? []),
    close: async () => void (await Promise.allSettled(opened.map(async (skill) => skill?.close?.()))),
  };
}

/** The names that every model's API takes. */
const toolName = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, 64);

/** Names that come out alike get a suffix, but for one that was fit as it stood. `approve` may use any of a tool's names. */
function byModelsNames(tools: [string, Tool][], approve: string[]): Record<string, Tool> {
  const alike = groupBy(tools, ([name]) => toolName(name));
  const named = [...alike].flatMap(([fit, group]) => {
    const keeper = group.length === 1 ? 0 : group.findIndex(([name]) => name === fit);
    return group.map(([name, tool], at) => {
      const shown = at === keeper ? fit : `${fit.slice(0, 55)}_${checksum(name + at)}`;
      const isListed = approve.some((pattern) => [name, fit, shown].some((each) => matchesPattern(pattern, each)));
      return [shown, isListed ? listed(tool) : tool];
    });
  });
  return Object.fromEntries(named);
}

/** The owner's tool may be an instance of a class, which a spread would not copy. */
const listed = (tool: Tool): Tool => ({
  description: tool.description,
  input: tool.input,
  readOnly: tool.readOnly,
  trusted: tool.trusted,
  needsApproval: true,
  check: (input) => tool.check?.(input),
  run: (input) => tool.run(input),
});

export function countedFetch(turnSignal: AbortSignal): typeof fetch {
  let left = MAX_SKILL_REQUESTS;
  return async (input, init?: Init) => {
    if (left-- <= 0) {
      throw new RouseError("request_limit", `this turn has used its ${MAX_SKILL_REQUESTS} outside requests`);
    }
    const signal = init?.signal ? AbortSignal.any([turnSignal, init.signal]) : turnSignal;
    const request = new Request(input, { ...init, redirect: "manual" });
    return open(request.url, { headers: request.headers, signal, maxBytes: init?.maxBytes }, (_, settings) =>
      fetch(request, settings),
    );
  };
}
