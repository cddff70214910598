import type { Mistake } from "../config/issues.ts";
import type { AgentEntry } from "./kind.ts";

type Entry = Pick<AgentEntry, "id" | "fallback">;

const fallbacksOf = (entries: Entry[], id: string): string[] =>
  [entries.find((entry) => entry?.id === id)?.fallback ?? []].flat();

/** An agent followed by its fallbacks, depth first. */
export function agentsFor(entries: Entry[], first: string): string[] {
  const found = new Set<string>();
  const add = (id: string): void => {
    if (found.has(id)) return;
    found.add(id);
    for (const next of fallbacksOf(entries, id)) add(next);
  };
  add(first);
  return [...found];
}

export const circlesIn = (entries: Entry[]): Mistake[] =>
  entries.flatMap(({ id }, index) => {
    const back = fallbacksOf(entries, id).find((next) => agentsFor(entries, next).includes(id));
    return back ? { path: [index, "fallback"], cause: `goes in a circle: "${back}" leads back to "${id}"` } : [];
  });
