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

function underServe(fromEnvironment: string[]): Steps {
  const set = (names: string[], where: string): string[] =>
    names.length > 0 ? [`set ${names.join(" and ")} in ${where}`] : [];
  return {
    apply: "save the file, which `rouse serve` then takes up",
    setSecrets(names) {
      const exported = names.filter((name) => fromEnvironment.includes(name));
      const saved = names.filter((name) => !exported.includes(name));
      return [
        ...set(saved, ".dev.vars, which `rouse serve` then takes up"),
        ...set(exported, "the environment of `rouse serve`, which overrides .dev.vars, and start it again"),
      ].join("; ");
    },
  };
}

/** `rouse serve` sets `ROUSE_PLAN` to "local", and lists in `ROUSE_FROM_ENV` the secrets that its environment gave it. */
export const stepsOn = (plan: Plan, fromEnvironment: string): Steps =>
  plan === "local" ? underServe(fromEnvironment.split(" ")) : ON_CLOUDFLARE;
