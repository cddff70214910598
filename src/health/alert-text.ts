import type { Config } from "../config/load.ts";
import type { Problem } from "../types/problem.ts";

const RETRY = "`rouse messages retry --status dead`";

const isOutOfCredit = ({ code }: Problem): boolean => code === "http_402" || code === "no_credit";

export function fixFor(config: Config, problem: Problem): string {
  const { kind, fix } = problem;
  if (kind === "dead")
    return `${fix ? `${fix}; then` : "see why with `rouse messages list --status dead`, then"} run ${RETRY}, or \`skip\` to dismiss them`;
  if (isOutOfCredit(problem)) return "add credit to the account; Rouse then goes on by itself";
  if (kind === "setup") return setupFix(config, problem);
  return fix ?? "Rouse keeps trying; follow it with `rouse status`";
}

/** Names the secrets concerned, and the step that makes a change take effect on this host. */
function setupFix({ credentials, steps }: Config, { subject, fix }: Problem): string {
  const names = credentials[subject.replace(/^(agent|channel):/, "$1s:")] ?? [];
  const written = names.map((name) => `\${${name}}`).join(" and ");
  if (fix && (names.length === 0 || names.some((name) => fix.includes(name)))) return fix;
  if (fix) return `${fix}. To change ${written}, ${steps.setSecrets(names)}`;
  const settings = `correct the settings of ${subject} in openclaw.json, and ${steps.apply}`;
  return names.length > 0 ? `check ${written}: to change it, ${steps.setSecrets(names)}. Or ${settings}` : settings;
}

const HEADLINES: Record<Problem["kind"], string> = {
  dead: "failed, and a message is dead",
  setup: "is not set up right",
  budget: "is out of budget",
  unavailable: "is unavailable",
};

const HEADLINES_BY_CODE: Record<string, string> = {
  silence: "has gone quiet",
  storage_low: "is nearly full",
  storage_full: "is full",
};

function headlineOf(problem: Problem): string {
  if (isOutOfCredit(problem)) return "is out of credit";
  return HEADLINES_BY_CODE[problem.code] ?? HEADLINES[problem.kind];
}

export function alertText(config: Config, problem: Problem, waiting: number): string {
  return [
    `Rouse: ${problem.subject} ${headlineOf(problem)}.`,
    `Cause: ${problem.cause}`,
    `Waiting: ${waiting} ${waiting === 1 ? "message" : "messages"}.`,
    `To mend it: ${fixFor(config, problem)}`,
  ].join("\n");
}

export function recoveryText({ subject, cause, kind }: Problem): string {
  const leftOver =
    kind === "dead" ? "\nDead messages stay dead until you run `rouse messages retry --status dead`." : "";
  return `Rouse: ${subject} has recovered.\nThe cause was: ${cause}${leftOver}`;
}
