import type { Plan } from "./plan.ts";

/** How the owner does a thing on the host that Rouse runs on. Each goes after "then". */
export interface Steps {
  /** Makes a changed config take effect. */
  apply: string;
  setSecrets(names: string[]): string;
}

const ON_CLOUDFLARE: Steps = {
  apply: "run `npx wrangler deploy`",
  setSecrets: (names) => `run \`${names.map((name) => `npx wrangler secret put ${name}`).join(" && ")}\``,
};

const UNDER_SERVE: Steps = {
  apply: "save the file, which `rouse serve` then takes up",
  setSecrets: (names) => `set ${names.join(" and ")} in .dev.vars, which \`rouse serve\` then takes up`,
};

/** `ROUSE_PLAN` is "local" under `rouse serve`. */
export const stepsOn = (plan: Plan): Steps => (plan === "local" ? UNDER_SERVE : ON_CLOUDFLARE);
