import { unknownSkillIn } from "../../skills/index.ts";
import type { App } from "../../types/app.ts";
import { type Handling, originOf } from "../../types/message.ts";
import { isOutsideTrigger, triggerIn } from "../../types/trigger.ts";
import type { SessionContext } from "../context.ts";
import { jobChangeFor } from "../routing.ts";
import { hasBegun } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";

/** The owner's messages and jobs may use the whole budget, and go first at a gate. */
export const isUrgent = ({ triggerKinds }: App, handling: Handling): boolean =>
  !isOutsideTrigger(triggerKinds, originOf(handling));

export const isFromOutside = (app: App, handling: Handling): boolean =>
  !isUrgent(app, handling) || handling.include !== undefined;

/** The skills that both the stored message and today's config allow. A turn that has begun gains none. */
export function skillsFor(
  { app, store }: SessionContext,
  stored: StoredMessage,
  agentsSkills: string[] = [],
): string[] {
  const { handling, progress } = stored;
  const limits = [
    allowedToday(app, handling, agentsSkills),
    jobChangeFor(store, stored).skills,
    hasBegun(progress.turn) ? progress.turn.skills : undefined,
  ];
  return [...new Set(handling.skills ?? agentsSkills)].filter(
    (id) => !unknownSkillIn(app.config, [id]) && limits.every((limit) => limit?.includes(id) ?? true),
  );
}

/** Returns `undefined` for a job or watch that is not in the config file. */
function allowedToday({ config, triggerKinds }: App, handling: Handling, agentsSkills: string[]): string[] | undefined {
  const origin = originOf(handling);
  if (origin === "owner") return agentsSkills;
  const entry = triggerIn(config, triggerKinds, origin);
  const isOutside = isOutsideTrigger(triggerKinds, origin);
  if (entry) return entry.skills ?? (isOutside || entry.include ? [] : agentsSkills);
  return (isOutside && !handling.isStored) || handling.inFile ? [] : undefined;
}
