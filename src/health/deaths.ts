import type { Ending, Endings } from "../events/endings.ts";
import type { Problem } from "../types/problem.ts";

const LOOKED_AT = 200;

type Death = Problem & { since: number; count: number };

/** A subscriber's death leaves no message behind. */
export const isOfMessages = ({ kind, subject }: Problem): boolean =>
  kind === "dead" && /^(agent|channel):/.test(subject);

/** The first release did not say which channel it was. */
const subjectsOf = ({ subjects, reply, agent }: Ending): string[] =>
  subjects ?? (reply === undefined ? [`agent:${agent}`] : []);

/** The latest messages that are dead now, by what failed. */
export function deathsIn(endings: Endings): { all: Death[]; mayInclude(subject: string): boolean } {
  const dead = endings.dead(LOOKED_AT);
  const bySubject = new Map<string, Death>();
  for (const ending of dead) {
    for (const subject of subjectsOf(ending)) {
      const known = bySubject.get(subject) ?? {
        subject,
        kind: "dead",
        code: "dead",
        cause: ending.error ?? "",
        count: 0,
      };
      bySubject.set(subject, { ...known, since: ending.at, count: known.count + 1 });
    }
  }
  const hasUnnamed = dead.some((ending) => subjectsOf(ending).length === 0);
  return {
    all: [...bySubject.values()],
    mayInclude: (subject) =>
      bySubject.has(subject) || dead.length === LOOKED_AT || (hasUnnamed && subject.startsWith("channel:")),
  };
}
