import { matchesPattern } from "../events/names.ts";
import type { AgentEntry } from "./kind.ts";

/** A tool's name is its skill's id, an underscore and more. A mistyped pattern would let its tool run unasked. */
export function doubtsAboutApprove(agents: AgentEntry[], skills: string[]): string[] {
  const mayFit = (pattern: string, start: string): boolean =>
    pattern.startsWith(start) || (pattern.includes("*") && matchesPattern(`${pattern.split("*")[0]}*`, start));
  return agents.flatMap(({ approve = [] }, index) =>
    approve
      .filter((pattern) => !skills.some((id) => mayFit(pattern, `${id}_`)))
      .map(
        (pattern) => `agents[${index}].approve: "${pattern}" fits no tool, whose names are such as "${skills[0]}_add"`,
      ),
  );
}
