import type { Config } from "../../config/load.ts";
import { DAY, MINUTE } from "../../lib/time.ts";
import { isInConfig } from "../../skills/problems.ts";
import type { App } from "../../types/app.ts";
import type { Problem } from "../../types/problem.ts";
import { parseSubject, type SubjectKind } from "../../types/subject.ts";

/** How Rouse describes and handles a problem. A problem is closed by its source, or by `isOver`. */
interface Treatment {
  /** Follows the subject in an alert. */
  headline: string;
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
  { codes: ["http_402", "no_credit"], headline: "is out of credit" },
  {
    kind: "dead",
    headline: "failed, and a message is dead",
    fix: ({ fix }) =>
      `${fix ? `${fix}; then` : "see why with `rouse messages list --status dead`, then"} run ${RETRY}, or \`skip\` to dismiss them`,
    // The problem expires with its message.
    isOver: ({ since }, { config }) => since < Date.now() - config.retentionDays * DAY,
  },
  { codes: ["http_402", "no_credit"], fix: () => "add credit to the account; Rouse then goes on by itself" },
  { codes: ["silence"], headline: "has gone quiet" },
  { codes: ["storage_low"], headline: "is nearly full" },
  { codes: ["storage_full"], headline: "is full" },
  // No turn would close the problem of a skill that was removed from the config.
  { about: "skill", isOver: ({ subject }, app) => !isInConfig(app, parseSubject(subject).id) },
  // A laptop that sleeps for the night is normal.
  { kind: "unavailable", about: "node", alertAfter: DAY },
  { kind: "unavailable", headline: "is unavailable", alertAfter: 15 * MINUTE },
  { kind: "setup", headline: "is not set up right", fix: setupFix },
  { kind: "budget", headline: "is out of budget" },
];

const OTHERWISE: Treatment = {
  headline: "has a problem",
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

/** Names the secrets concerned, and the step that makes a change take effect on this host. */
function setupFix({ subject, fix }: Problem, { credentials, steps }: Config): string {
  const { kind, id } = parseSubject(subject);
  const names = credentials[kind === "trigger" ? subject : `${kind}s:${id}`] ?? [];
  const written = names.map((name) => `\${${name}}`).join(" and ");
  if (fix && (names.length === 0 || names.some((name) => fix.includes(name)))) return fix;
  if (fix) return `${fix}. To change ${written}, ${steps.setSecrets(names)}`;
  const settings = `correct the settings of ${subject} in openclaw.json, and ${steps.apply}`;
  return names.length > 0 ? `check ${written}: to change it, ${steps.setSecrets(names)}. Or ${settings}` : settings;
}

export const fixFor = (config: Config, problem: Problem): string => treatmentOf(problem).fix(problem, config);

export function alertText(config: Config, problem: Problem, waiting: number): string {
  return [
    `Rouse: ${problem.subject} ${treatmentOf(problem).headline}.`,
    `Cause: ${problem.cause}`,
    `Waiting: ${waiting} ${waiting === 1 ? "message" : "messages"}.`,
    `To mend it: ${fixFor(config, problem)}`,
  ].join("\n");
}

export function recoveryText({ subject, cause, kind }: Problem): string {
  const leftOver = kind === "dead" ? `\nDead messages stay dead until you run ${RETRY}.` : "";
  return `Rouse: ${subject} has recovered.\nThe cause was: ${cause}${leftOver}`;
}
