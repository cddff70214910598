import type { RouseError } from "../lib/errors.ts";
import { valueAt } from "../lib/paths.ts";
import { clip } from "../lib/text.ts";
import type { App } from "../types/app.ts";
import { lastingProblem } from "../types/problem.ts";

const MAX_CAUSE = 500;

/** Other skills cannot fail to open, so they skip the request to the bus. */
function canFailToOpen({ config }: App, id: string): boolean {
  const entry = config.skills.find((skill) => skill.id === id);
  return entry ? ["mcp", "custom"].includes(entry.type) : id === "memory";
}

/** Whether the config has this skill's entry, or an agent, trigger or job that lists it. */
export const isInConfig = ({ config }: App, id: string): boolean =>
  config.skills.some((entry) => entry.id === id) ||
  Object.values(config)
    .flat()
    .some((entry) => [valueAt(entry, ["skills"])].flat().includes(id));

/**
 * Tells the bus whether a skill could be opened. The problem belongs to the skill, so any session's turn closes it. The
 * turn does not wait, since the next report replaces a lost one.
 */
export function reportOpening(app: App, id: string, error?: RouseError): void {
  if (!canFailToOpen(app, id)) return;
  const subject = `skill:${id}`;
  const notice = error
    ? { opened: { ...lastingProblem(subject, error), cause: clip(app.config.redact(error.message), MAX_CAUSE) } }
    : { closed: subject, isMended: true };
  const report = app.object("bus").receiveReport(subject, [{ ...notice, id: crypto.randomUUID(), at: Date.now() }]);
  app.platform.waitUntil(report.catch(() => {}));
}
