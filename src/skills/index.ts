import type { List, TypedEntry } from "../config/entries.ts";
import { usable } from "../config/entries.ts";
import { unknown } from "../config/issues.ts";
import type { Config } from "../config/load.ts";
import { RouseError } from "../lib/errors.ts";
import type { App } from "../types/app.ts";
import type { Kind } from "../types/kind.ts";
import { kindOf, schemaOfAny } from "../types/kind.ts";
import type { Skill } from "../types/skill.ts";
import { calendarSkill } from "./calendar.ts";
import { cronSkill } from "./cron.ts";
import { custom } from "./custom.ts";
import { fetchSkill } from "./fetch.ts";
import { gmailSkill } from "./gmail/inbox.ts";
import { gmailSendSkill } from "./gmail/send.ts";
import { historySkill } from "./history.ts";
import { mcpSkill } from "./mcp/index.ts";
import { memorySkill } from "./memory/skill.ts";
import { triggersSkill } from "./triggers/index.ts";

/** Skills that need an entry. */
const SKILL_KINDS: Kind<TypedEntry, Skill>[] = [fetchSkill, mcpSkill, custom];

/** Skills that need none, by id. */
const BUILT_IN = new Map([
  ["calendar", calendarSkill],
  ["cron", cronSkill],
  ["gmail", gmailSkill],
  ["gmail-send", gmailSendSkill],
  ["history", historySkill],
  ["memory", memorySkill],
  ["triggers", triggersSkill],
]);

/** So that `approve` can be checked before any turn. */
const BUILT_IN_TOOLS: Record<string, Omit<SkillTools, "id">> = {
  calendar: { prefix: "calendar", tools: ["events"] },
  cron: { prefix: "cron", tools: ["list", "add", "change", "remove"] },
  gmail: { prefix: "gmail", tools: ["search", "read", "label", "archive"] },
  "gmail-send": { prefix: "gmail", tools: ["draft", "send"] },
  history: { prefix: "history", tools: ["search"] },
  memory: { prefix: "memory", tools: ["save", "forget"] },
  triggers: { prefix: "triggers", tools: ["list", "watch", "mute", "followup", "remove", "arrivals"] },
};

interface SkillTools {
  id: string;
  prefix: string;
  /** Unset where they are known only once the skill is open. */
  tools?: string[];
}

export function skillsIn({ skills }: Config): SkillTools[] {
  const entries = skills.map(({ id, type }) => ({
    id,
    prefix: id,
    tools: type === "fetch" ? ["get", "request"] : undefined,
  }));
  const builtIn = Object.entries(BUILT_IN_TOOLS).map(([id, tools]) => ({ id, ...tools }));
  return [...entries, ...builtIn.filter(({ id }) => !skills.some((entry) => entry.id === id))];
}

export const skillList: List<TypedEntry> = {
  key: "skills",
  about: `Tools for agents, besides the built-in ${[...BUILT_IN.keys()].join(", ")}.`,
  schema: schemaOfAny(SKILL_KINDS),
  builtIn: { ids: [...BUILT_IN.keys()], reserved: ["cron", "gmail"] },
};

/** Names the first of them that the config lacks. */
export function unknownSkillIn({ skills }: Config, ids: string[]): string | undefined {
  const known = [...skills.map(({ id }) => id), ...BUILT_IN.keys()];
  const stray = ids.find((id) => !known.includes(id));
  return stray && unknown("skill", stray, known);
}

/** Throws when the skill is unknown or switched off. */
export function createSkill(app: App, id: string): Skill {
  const builtIn = BUILT_IN.get(id);
  // A config may have had its own entry of this name before the skill was built in.
  if (builtIn && !app.config.skills.some((entry) => entry.id === id)) return builtIn(app);
  const entry = usable(app.config.skills, "skill", id);
  return kindOf(SKILL_KINDS, entry).create(entry, app);
}

/** Why the skill cannot be created, such as missing custom code. */
export function obstacleTo(app: App, id: string): RouseError | undefined {
  try {
    createSkill(app, id);
  } catch (error) {
    return RouseError.from(error);
  }
}
