import type { Problem } from "../types/problem.ts";

export function fixFor({ kind, subject, fix }: Problem): string {
  if (kind === "dead")
    return `${fix ? `${fix}; then ` : "see why with `rouse messages list --status dead`, then "}run \`rouse messages retry --status dead\``;
  if (fix) return fix;
  if (kind === "setup") return `correct the settings or secrets of ${subject}, then run \`wrangler deploy\``;
  return "Rouse keeps trying; follow it with `rouse status`";
}

const HEADLINES: Record<Problem["kind"], string> = {
  dead: "failed, and a message is dead",
  setup: "is not set up right",
  budget: "is out of budget",
  unavailable: "is unavailable",
};

export function alertText(problem: Problem, waiting: number): string {
  return [
    `Rouse: ${problem.subject} ${HEADLINES[problem.kind]}.`,
    `Cause: ${problem.cause}`,
    `Waiting: ${waiting} ${waiting === 1 ? "message" : "messages"}.`,
    `To mend it: ${fixFor(problem)}`,
  ].join("\n");
}

export function recoveryText({ subject, cause, kind }: Problem): string {
  const leftOver =
    kind === "dead" ? "\nDead messages stay dead until you run `rouse messages retry --status dead`." : "";
  return `Rouse: ${subject} has recovered.\nThe cause was: ${cause}${leftOver}`;
}
