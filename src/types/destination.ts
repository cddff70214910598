import { unknown } from "../config/issues.ts";
import type { Config } from "../config/load.ts";
import type { App } from "./app.ts";
import type { Choice, Envelope, Target } from "./message.ts";
import { ruleKey, triggerIn } from "./trigger.ts";

/** The agent that always exists. Its reply is the message itself. */
export const RELAY = "relay";

/** Who takes a message's turn, and where the reply goes. */
export interface Destination {
  agent: string;
  targets: Target[];
}

const targetsOf = (replyTo: Choice["replyTo"]): Target[] =>
  [replyTo ?? []].flat().map((target) => (typeof target === "string" ? { channel: target } : target));

/** By today's config: the trigger's choice, else the session's, else the first. `override` comes before them all. */
export function destinationOf(app: App, envelope: Envelope, override?: Choice): Destination {
  const { sessions, agents, channels } = app.config;
  const { agent, replyTo } = { ...triggersChoice(app, envelope), ...override };
  const session = sessions.find(({ id }) => id === envelope.message.chatId);
  const targets = targetsOf(replyTo ?? session?.replyTo ?? channels[0]?.id);
  return {
    agent: agent ?? session?.agent ?? agents[0]?.id ?? RELAY,
    targets: [...new Map(targets.map((target) => [target.channel, target])).values()],
  };
}

function triggersChoice({ config, triggerKinds }: App, envelope: Envelope): Choice {
  const { trigger, rule: key, agent, replyTo } = envelope.handling;
  if (trigger === "alert") return { agent, replyTo: config.alertTo };
  if (trigger === "owner") {
    return {
      agent: mistakeIn(config, { agent }) ? undefined : agent,
      replyTo: targetsOf(replyTo).map((target) => answerTo(target, envelope, config)),
    };
  }
  const entry = triggerIn(config, triggerKinds, trigger);
  if (!entry) return { agent, replyTo };
  const rule = entry.rules?.find((each) => ruleKey(each) === key);
  if (rule || !(key || entry.rules?.length)) return { ...entry, ...rule };
  // Its rule cannot be found again, so what that chose holds for as long as it exists.
  return {
    agent: mistakeIn(config, { agent }) ? entry.agent : agent,
    replyTo: mistakeIn(config, { replyTo }) ? entry.replyTo : replyTo,
  };
}

/** A channel that the owner wrote in and that has been renamed is found again if it is the only one of its type. */
function answerTo(target: Target, { message }: Envelope, { channels }: Config): Target {
  if (channels.some(({ id }) => id === target.channel)) return target;
  const [only, another] = channels.filter(({ type }) => type === message.channel);
  return only && !another ? { ...target, channel: only.id } : target;
}

/** Names the first agent or channel in it that the config lacks. */
export function mistakeIn(config: Config, { agent, replyTo }: Choice): string | undefined {
  const agents = [...config.agents.map(({ id }) => id), RELAY];
  if (agent && !agents.includes(agent)) return unknown("agent", agent, agents);
  const channels = config.channels.map(({ id }) => id);
  const stray = targetsOf(replyTo).find(({ channel }) => !channels.includes(channel));
  return stray && unknown("channel", stray.channel, channels);
}
