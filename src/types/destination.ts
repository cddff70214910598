import type { Config } from "../config/load.ts";
import type { Envelope, Target } from "./message.ts";

/** The agent that always exists. Its reply is the message itself. */
export const RELAY = "relay";

/** Who takes a message's turn, and where the reply goes. */
export interface Destination {
  agent: string;
  targets: Target[];
}

/** The trigger's choice, else the session's, else the first in the config. */
export function destinationOf(config: Config, { message, handling }: Envelope): Destination {
  const session = config.sessions.find(({ id }) => id === message.chatId);
  const replyTo = handling.replyTo ?? session?.replyTo ?? config.channels[0]?.id ?? [];
  const targets = [replyTo].flat().map((target): Target => (typeof target === "string" ? { channel: target } : target));
  return {
    agent: handling.agent ?? session?.agent ?? config.agents[0]?.id ?? RELAY,
    targets: [...new Map(targets.map((target) => [target.channel, target])).values()],
  };
}
