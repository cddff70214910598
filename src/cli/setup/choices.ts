import type { JsonObjectNode } from "@croct/json5-parser";
import { RouseError } from "../../lib/errors.ts";
import type { Draft } from "./draft.ts";
import type { Questions } from "./questions.ts";
import type { Host, Service, SetupOptions } from "./types.ts";

const SERVICES: Record<Service, string> = { telegram: "Telegram", slack: "Slack" };
const HOSTS: Record<Host, { label: string; hint: string }> = {
  local: { label: "on this machine", hint: "needs no account" },
  cloudflare: { label: "on Cloudflare", hint: "always on; needs a free account" },
};

const serviceOf = (entry: JsonObjectNode): Service => entry.toJSON().type as Service;

const botsIn = (draft: Draft): JsonObjectNode[] =>
  draft.entries("channels").filter((entry) => serviceOf(entry) in SERVICES && entry.has("token"));

const listeningIn = (draft: Draft): JsonObjectNode[] => botsIn(draft).filter((entry) => entry.has("owners"));

/** The chosen service's channel, which is added if there is none. Any other that listens has to follow Rouse to its host. */
export function channelsToSetUp(draft: Draft, chosen: Service): [Service, JsonObjectNode][] {
  const listening = listeningIn(draft);
  const entry =
    [...listening, ...botsIn(draft)].find((each) => serviceOf(each) === chosen) ?? draft.add("channels", chosen);
  entry.set("type", chosen);
  return [...new Set([entry, ...listening])].map((each) => [serviceOf(each), each]);
}

/** One question, for whatever the flags leave open. What the project has now comes first, and is the default. */
export async function chooseHostAndService(
  options: SetupOptions,
  draft: Draft,
  questions: Questions,
): Promise<{ host: Host; service: Service }> {
  const flagged = (["telegram", "slack"] as const).filter((service) => options[service]);
  const services =
    flagged.length > 0 ? flagged : [...new Set<Service>([...listeningIn(draft).map(serviceOf), "telegram", "slack"])];
  const usualHosts: Host[] = draft.deployedUrl ? ["cloudflare", "local"] : ["local", "cloudflare"];
  const choices = services.flatMap((service) =>
    (options.host ? [options.host] : usualHosts).map((host) => ({
      value: { host, service },
      label: `${SERVICES[service]}, with Rouse ${HOSTS[host].label}`,
      hint: HOSTS[host].hint,
    })),
  );
  if (choices[0] && (choices.length === 1 || options.yes)) return choices[0].value;
  if (questions.canAsk) return questions.choose("Where do you want to chat, and where should Rouse run?", choices);
  throw new RouseError("no_answer", "there is no terminal to ask questions in", {
    fix: "pass --host local or --host cloudflare, and --telegram or --slack",
  });
}
