import type { Config } from "../../config/load.ts";
import { DAY, MINUTE } from "../../lib/time.ts";
import { isInConfig } from "../../skills/problems.ts";
import type { App } from "../../types/app.ts";
import type { Problem } from "../../types/problem.ts";
import { parseSubject, type SubjectKind } from "../../types/subject.ts";

/** How Rouse handles a problem. A problem is closed by its source, or by `isOver`. */
interface Treatment {
  fix(problem: Problem, config: Config): string;
  /** How long the problem must last before an alert is sent. */
  alertAfter: number;
  /** Checked at each tick, for problems that their source may never close. */
  isOver(problem: Problem & { since: number }, app: App): boolean;
}

type Row = Partial<Treatment> & { codes?: string[]; kind?: Problem["kind"]; about?: SubjectKind };

const RETRY = "`rouse messages retry --status dead`";

/** A row applies when all its conditions match. For each field, the first matching row that has it wins. */
const CATALOGUE: Row[] = [
  {
    kind: "dead",
    fix: ({ fix }) =>
      `${fix ? `${fix}; then` : "see why with `rouse messages list --status dead`, then"} run ${RETRY}, or \`skip\` to dismiss them`,
    // The problem expires with its message.
    isOver: ({ since }, { config }) => since < Date.now() - config.retentionDays * DAY,
  },
  { codes: ["http_402", "no_credit"], fix: () => "add credit to the account; Rouse then goes on by itself" },
  // No turn would close the problem of a skill that was removed from the config.
  { about: "skill", isOver: ({ subject }, app) => !isInConfig(app, parseSubject(subject).id) },
  // A laptop that sleeps for the night is normal.
  { kind: "unavailable", about: "node", alertAfter: DAY },
  { kind: "unavailable", alertAfter: 15 * MINUTE },
  { kind: "setup", fix: setupFix },
];

const OTHERWISE: Treatment = {
  fix: ({ fix }) => fix ?? "Rouse keeps trying; follow it with `rouse status`",
  alertAfter: 0,
  isOver: () => false,
};

export function treatmentOf(problem: Problem): Treatment {
  const subject = parseSubject(problem.subject);
  const applies = ({ codes = [problem.code], kind = problem.kind, about = subject.kind }: Row): boolean =>
    codes.includes(problem.code) && kind === problem.kind && about === subject.kind;
  return Object.assign({}, OTHERWISE, ...CATALOGUE.filter(applies).reverse());
}

/** The names of the secrets that a subject uses. */
export function secretsOf(subject: string, { credentials }: Config): string[] {
  const { kind, id } = parseSubject(subject);
  return credentials[kind === "trigger" ? subject : `${kind}s:${id}`] ?? [];
}

/** Names the secrets concerned, and the step that makes a change take effect on this host. */
function setupFix({ subject, fix }: Problem, config: Config): string {
  const { steps } = config;
  const names = secretsOf(subject, config);
  const written = names.map((name) => `\${${name}}`).join(" and ");
  if (fix && (names.length === 0 || names.some((name) => fix.includes(name)))) return fix;
  if (fix) return `${fix}. To change ${written}, ${steps.setSecrets(names)}`;
  const settings = `correct the settings of ${subject} in openclaw.json, and ${steps.apply}`;
  return names.length > 0 ? `check ${written}: to change it, ${steps.setSecrets(names)}. Or ${settings}` : settings;
}

export const fixFor = (config: Config, problem: Problem): string => treatmentOf(problem).fix(problem, config);
