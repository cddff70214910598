import type { Config } from "../config/load.ts";
import { matchesPattern } from "../events/names.ts";
import { RouseError } from "../lib/errors.ts";
import { skillsIn } from "./index.ts";

// A pattern in `approve` that matches no tool is a typing mistake, and must never let a write run unasked.

export interface StrayPattern {
  pattern: string;
  /** The skills that it may have been meant for: those whose tools' names it could begin, or else all. */
  skills: string[];
}

/** The name under which every model's API takes a tool. */
export const toolName = (name: string): string => name.replace(/[^\w-]/g, "_").slice(0, 64);

/** A tool's name is its skill's prefix, an underscore and more. */
function mayName(pattern: string, prefix: string): boolean {
  const [fixed = ""] = pattern.split("*");
  return [`${prefix}_`, `${toolName(prefix)}_`].some(
    (start) => fixed.startsWith(start) || (fixed !== pattern && start.startsWith(fixed)),
  );
}

/** The patterns that are known to match no tool. `opened` has the tools' names of the skills that are open. */
export function strayPatterns(
  config: Config,
  patterns: string[],
  opened = new Map<string, string[]>(),
): StrayPattern[] {
  const skills = skillsIn(config).map(({ id, prefix, tools }) => ({
    id,
    prefix,
    names: tools?.flatMap((tool) => [`${prefix}_${tool}`, toolName(`${prefix}_${tool}`)]) ?? opened.get(id),
  }));
  return patterns.flatMap((pattern) => {
    const mayMatch = skills.some(({ prefix, names }) =>
      names ? names.some((name) => matchesPattern(pattern, name)) : mayName(pattern, prefix),
    );
    const named = skills.filter(({ prefix }) => mayName(pattern, prefix));
    return mayMatch ? [] : { pattern, skills: (named.length > 0 ? named : skills).map(({ id }) => id) };
  });
}

export const strayError = ({ pattern }: StrayPattern, tools: string[]): RouseError =>
  new RouseError(
    "stray_pattern",
    `"${pattern}" in approve matches no tool, so each write of this skill asks for approval`,
    {
      kind: "setup",
      fix: `correct the pattern; the tools are ${tools.slice(0, 30).join(", ")}`,
    },
  );
