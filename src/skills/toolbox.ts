import { matchesPattern } from "../events/names.ts";
import type { Init } from "../lib/client.ts";
import { open } from "../lib/client.ts";
import { RouseError } from "../lib/errors.ts";
import { groupBy } from "../lib/groups.ts";
import type { MarkedText } from "../lib/text.ts";
import { checksum } from "../lib/text.ts";
import type { App } from "../types/app.ts";
import type { OpenSkill, SkillContext, Tool } from "../types/skill.ts";
import { strayError, strayPatterns, toolName } from "./approve.ts";
import { createSkill } from "./index.ts";
import { reportOpening } from "./problems.ts";

/** The outside requests that a turn's skills and files share. With the model's own, a turn stays under the Free plan's 50. */
export const MAX_SKILL_REQUESTS = 29;

type OfferedTool = Tool & { skill: string };

interface Toolbox {
  tools: Record<string, OfferedTool>;
  /** The skills that could not be opened. The turn goes on without them. */
  missing: string[];
  instructions: MarkedText[];
  close(): Promise<void>;
}

/** A tool of an open skill. `approve` may use any of its `names`, the last of which the model is shown. */
interface NamedTool {
  skill: string;
  names: string[];
  tool: Tool;
}

export async function openSkills(app: App, ids: string[], context: SkillContext): Promise<Toolbox> {
  const { turn } = context;
  const opened = new Map<string, OpenSkill>();
  const openSkill = async (id: string): Promise<void> => {
    try {
      opened.set(id, await createSkill(app, id).open(context));
    } catch (thrown) {
      const error = RouseError.from(thrown);
      turn.note({ toolCall: { name: id, error: app.config.redact(error.message) } });
      if (!turn.signal.aborted) reportOpening(app, id, error);
    }
  };
  await Promise.all(ids.map(openSkill));
  const open = ids.flatMap((id) => {
    const skill = opened.get(id);
    return skill ? { id, skill } : [];
  });

  const named = nameTools(open);
  const toolsOf = (id: string): NamedTool[] => named.filter(({ skill }) => skill === id);
  const inConfig = app.config.agents.flatMap((agent) => (agent as { approve?: string[] }).approve ?? []);
  const strays = strayPatterns(
    app.config,
    inConfig,
    new Map(open.map(({ id }) => [id, toolsOf(id).flatMap(({ names }) => names)])),
  );
  for (const { id, skill } of open) {
    const stray = strays.find(({ skills }) => skills.includes(id));
    reportOpening(app, id, stray ? strayError(stray, toolsOf(id).map(shownName)) : skill.problem);
  }

  const isListed = ({ skill, names, tool }: NamedTool): boolean =>
    turn.approve.some((pattern) => names.some((name) => matchesPattern(pattern, name))) ||
    (!tool.readOnly && strays.some(({ pattern, skills }) => turn.approve.includes(pattern) && skills.includes(skill)));
  return {
    tools: Object.fromEntries(named.map((each) => [shownName(each), offered(each, isListed(each))])),
    missing: ids.filter((id) => !opened.has(id)),
    instructions: open.flatMap(({ skill }) => skill.instructions ?? []),
    close: async () => void (await Promise.allSettled(open.map(async ({ skill }) => skill.close?.()))),
  };
}

const shownName = ({ names }: NamedTool): string => names.at(-1) ?? "";

/** Colliding names get a suffix, except a name that was already valid. */
function nameTools(open: { id: string; skill: OpenSkill }[]): NamedTool[] {
  const tools = open.flatMap(({ id, skill }) =>
    Object.entries(skill.tools).map(([name, tool]) => ({ skill: id, name: `${skill.prefix ?? id}_${name}`, tool })),
  );
  return [...groupBy(tools, ({ name }) => toolName(name))].flatMap(([fit, group]) => {
    const keeper = group.length === 1 ? 0 : group.findIndex(({ name }) => name === fit);
    return group.map(({ skill, name, tool }, at) => {
      const shown = at === keeper ? fit : `${fit.slice(0, 55)}_${checksum(name + at)}`;
      return { skill, tool, names: [name, fit, shown] };
    });
  });
}

/** The owner's tool may be an instance of a class, which a spread would not copy. */
const offered = ({ skill, tool }: NamedTool, isListed: boolean): OfferedTool => ({
  skill,
  description: tool.description,
  input: tool.input,
  readOnly: tool.readOnly,
  trusted: tool.trusted,
  needsApproval:
    isListed || (typeof tool.needsApproval === "function" ? tool.needsApproval.bind(tool) : tool.needsApproval),
  check: tool.check?.bind(tool),
  complete: tool.complete?.bind(tool),
  describe: tool.describe?.bind(tool),
  run: tool.run.bind(tool),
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
