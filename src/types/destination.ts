import type { Config } from "../config/load.ts";
import type { Handling, Target } from "./message.ts";

export const RELAY = "relay";

type Choice = Pick<Handling, "agent" | "replyTo"> & { chatId: string };

/** The trigger's choice, else the session's, else the first in the config. */
export function routeOf(config: Config, choice: Choice): { agent: string; targets: Target[] } {
  const session = config.sessions.find(({ id }) => id === choice.chatId);
  const replyTo = choice.replyTo ?? session?.replyTo ?? config.channels[0]?.id ?? [];
  const targets = [replyTo].flat().map((target): Target => (typeof target === "string" ? { channel: target } : target));
  return {
    agent: choice.agent ?? session?.agent ?? config.agents[0]?.id ?? RELAY,
    targets: [...new Map(targets.map((target) => [target.channel, target])).values()],
  };
}
