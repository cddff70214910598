import { type Mistake, type Path, quote, unknown } from "./issues.ts";
import { type ConfigFile, ENTRIES, type ListName } from "./schema.ts";

const BUILT_IN_SKILLS = ["cron", "gmail"];

interface Referrer {
  agent?: string;
  replyTo?: string | string[];
  skills?: string[];
  rules?: Referrer[];
}

/** Ids that are used twice, and ids that are named but not defined. */
export function checkReferences(file: ConfigFile): Mistake[] {
  const mistakes: Mistake[] = [];
  const ids = (list: ListName): string[] => file[list].map(({ id }) => id);
  const known = {
    agent: [...new Set([...ids("agents"), "relay"])],
    channel: ids("channels"),
    skill: [...ids("skills"), ...BUILT_IN_SKILLS],
  };

  function checkNames(kind: keyof typeof known, names: string | string[] | undefined, path: Path): void {
    [names ?? []].flat().forEach((name, index, all) => {
      const place = Array.isArray(names) ? [...path, index] : path;
      if (!known[kind].includes(name)) mistakes.push({ path: place, cause: unknown(kind, name, known[kind]) });
      else if (all.indexOf(name) < index) mistakes.push({ path: place, cause: `${quote(name)} is listed twice` });
    });
  }

  function checkEntry({ agent, replyTo, skills, rules = [] }: Referrer, path: Path): void {
    checkNames("agent", agent, [...path, "agent"]);
    checkNames("channel", replyTo, [...path, "replyTo"]);
    checkNames("skill", skills, [...path, "skills"]);
    for (const [index, rule] of rules.entries()) checkEntry(rule, [...path, "rules", index]);
  }

  checkNames("channel", file.alertTo, ["alertTo"]);
  for (const list of Object.keys(ENTRIES) as ListName[]) {
    const taken = new Map(list === "skills" ? BUILT_IN_SKILLS.map((id) => [id, "a built-in skill"]) : []);
    for (const [index, entry] of file[list].entries()) {
      const owner = taken.get(entry.id);
      if (owner)
        mistakes.push({ path: [list, index, "id"], cause: `${quote(entry.id)} is already the id of ${owner}` });
      else taken.set(entry.id, `${list}[${index}]`);
      checkEntry(entry as Referrer, [list, index]);
    }
  }
  return mistakes;
}
