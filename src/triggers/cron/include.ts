import type { List } from "../../config/entries.ts";
import { entriesOf, type TopLevel } from "../../config/file.ts";
import { type Mistake, unknown } from "../../config/issues.ts";
import { type TriggerTraits, triggerKey } from "../../types/trigger.ts";
import type { Job } from "./schema.ts";

/**
 * A misspelt trigger would make every briefing empty. For wildcards, jobs and watches, only the kind is checked: a
 * wildcard may match future triggers, and the others can be added outside the file.
 */
export function mistakeInInclude({ include = [] }: Job, config: TopLevel, kinds: TriggerTraits[]): string | undefined {
  const names = kinds.map(({ name }) => name);
  const keys = kinds.flatMap((kind) => entriesOf(config, kind.list).map((entry) => triggerKey(kind, entry)));
  for (const pattern of include) {
    const [name = ""] = pattern.split(":");
    if (!name.includes("*") && !names.includes(name)) return unknown("kind of trigger", name, names);
    if (pattern.includes("*") || name === "cron" || name === "watch") continue;
    if (!keys.includes(pattern)) return unknown("trigger", pattern, keys);
  }
}

/** The list of jobs, with that check. */
export const checkingInclude = (jobs: List<Job>, kinds: TriggerTraits[]): List<Job> => ({
  ...jobs,
  check: (entries, file): Mistake[] =>
    entries.flatMap((job, index) => {
      const cause = mistakeInInclude(job, file as TopLevel, kinds);
      return cause ? { path: [index, "include"], cause } : [];
    }),
});
