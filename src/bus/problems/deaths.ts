import type { Problem } from "../../types/problem.ts";
import { isAbout } from "../../types/subject.ts";
import type { MessageIndex } from "../messages/index.ts";

const LOOKED_AT = 200;

type Death = Problem & { since: number; count: number };

/** Whether the problem is about dead messages. A failed subscriber leaves none. */
export const isOfMessages = ({ kind, subject }: Problem): boolean =>
  kind === "dead" && isAbout(subject, "agent", "channel");

/** The latest dead messages, grouped by the subject that failed. */
export function deathsIn(index: MessageIndex): { all: Death[]; mayInclude(subject: string): boolean } {
  const dead = index.dead(LOOKED_AT);
  const bySubject = new Map<string, Death>();
  for (const { summary, subjects = [], endedAt } of dead) {
    for (const subject of subjects) {
      const known = bySubject.get(subject) ?? {
        subject,
        kind: "dead",
        code: "dead",
        cause: summary.error ?? "",
        count: 0,
      };
      bySubject.set(subject, { ...known, since: endedAt ?? 0, count: known.count + 1 });
    }
  }
  return { all: [...bySubject.values()], mayInclude: (subject) => bySubject.has(subject) || dead.length === LOOKED_AT };
}
