import { unknown } from "../config/issues.ts";
import type { Config } from "../config/load.ts";
import type { App } from "./app.ts";
import type { Choice, Envelope, Handling, Target } from "./message.ts";
import { ruleKey, triggerIn } from "./trigger.ts";

/** The agent that always exists. Its reply is the message itself. */
export const RELAY = "relay";

/** Who takes a message's turn, and where the reply goes. */
export interface Destination {
  agent: string;
  targets: Target[];
}

/** A job's reply target. The channel's type is stored to find the channel after a rename. */
interface JobTarget extends Target {
  type?: string;
}

const targetsOf = (replyTo: Choice["replyTo"]): JobTarget[] =>
  [replyTo ?? []].flat().map((target) => (typeof target === "string" ? { channel: target } : target));

/** By default the first channel. It cannot report its own failure, so that also goes to another chat of the owner's. */
export function alertTargets({ alertTo, channels: [first, ...others] }: Config, about?: string): Target[] {
  if (alertTo !== undefined || !first) return targetsOf(alertTo);
  const spare = about === `channel:${first.id}` ? others.find((entry) => "owners" in entry) : undefined;
  return targetsOf(spare ? [first.id, spare.id] : first.id);
}

/** Where to ask the owner about a turn: those of its targets that the config still has, or else where alerts go. */
export function targetsOrAlerts(config: Config, targets: Target[]): Target[] {
  const known = targets.filter((target) => !mistakeIn(config, { replyTo: [target] }));
  return known.length > 0 ? known : alertTargets(config);
}

const agentFor = ({ sessions, agents }: Config, sessionId: string, chosen?: string | null): string =>
  chosen ?? sessions.find(({ id }) => id === sessionId)?.agent ?? agents[0]?.id ?? RELAY;

/** Resolves a destination in the current config: `override`, else the trigger's, the session's, or the first. */
export function destinationOf(app: App, envelope: Envelope, override?: Choice): Destination {
  const { sessions, channels } = app.config;
  const { madeBy, isReminder } = envelope.handling;
  const chosen = { ...triggersChoice(app, envelope), ...override };
  const { agent, replyTo } = madeBy ? jobsChoice(app, chosen, madeBy) : chosen;
  const session = sessions.find(({ id }) => id === envelope.message.chatId);
  const targets = targetsOf(replyTo ?? session?.replyTo ?? channels[0]?.id);
  return {
    agent: isReminder ? RELAY : agentFor(app.config, envelope.message.chatId, agent),
    targets: [...new Map(targets.map((target) => [target.channel, target])).values()],
  };
}

function triggersChoice({ config, triggerKinds }: App, envelope: Envelope): Choice {
  const { trigger, rule: key, agent, replyTo, about } = envelope.handling;
  if (trigger === "alert") return { agent, replyTo: alertTargets(config, about) };
  if (trigger === "owner") {
    return {
      agent: mistakeIn(config, { agent }) ? undefined : agent,
      replyTo: targetsOf(replyTo).map((target) => findAgain({ ...target, type: envelope.message.channel }, config)),
    };
  }
  const entry = triggerIn(config, triggerKinds, trigger);
  if (!entry) return { agent, replyTo };
  const rule = entry.rules?.find((each) => ruleKey(each) === key);
  if (rule || !(key || entry.rules?.length)) return { ...entry, ...rule };
  // The message's rule no longer exists, so keep its stored choice while that is valid.
  return {
    agent: mistakeIn(config, { agent }) ? entry.agent : agent,
    replyTo: mistakeIn(config, { replyTo }) ? entry.replyTo : replyTo,
  };
}

/** The destination of a job that a turn created. Removed names fall back to those of that turn's trigger. */
export function jobsChoice({ config, triggerKinds }: App, { agent, replyTo }: Choice, madeBy: string): Choice {
  const entry = triggerIn(config, triggerKinds, madeBy);
  const found = replyTo && targetsOf(replyTo).map((target) => findAgain(target, config));
  return {
    agent: mistakeIn(config, { agent }) ? entry?.agent : agent,
    replyTo: entry && mistakeIn(config, { replyTo: found }) ? entry.replyTo : found,
  };
}

/** The targets as a job stores them. */
export const withChannelTypes = ({ channels }: Config, replyTo: Handling["replyTo"]): JobTarget[] =>
  targetsOf(replyTo).map((target) => ({ ...target, type: channels.find(({ id }) => id === target.channel)?.type }));

/** A channel that has been renamed is found again if it is the only one of its type. */
function findAgain({ type, ...target }: JobTarget, { channels }: Config): Target {
  if (channels.some(({ id }) => id === target.channel)) return target;
  const [only, another] = channels.filter((channel) => channel.type === type);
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
