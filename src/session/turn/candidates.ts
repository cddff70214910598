import { agentsFor } from "../../agents/fallback.ts";
import type { AgentSetup } from "../../agents/index.ts";
import { agentList, builtInRelay, callRunner, setUpAgent } from "../../agents/index.ts";
import { nodeAgentsIn } from "../../agents/node/agent.ts";
import { entriesOf } from "../../config/file.ts";
import { MAX_ATTEMPTS } from "../../durable/retry.ts";
import type { App } from "../../types/app.ts";
import { isOutsideTrigger } from "../../types/trigger.ts";
import type { SessionContext } from "../context.ts";
import { destinationFor } from "../routing.ts";
import { strikesOf } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";
import { resetter } from "./conversation.ts";
import { holdersOf } from "./holds.ts";

/** The agents that can take a message's turn, in the order in which they are asked. */
export function candidatesFor(context: SessionContext, stored: StoredMessage): AgentSetup[] {
  const { handling, progress } = stored;
  // These bypass the owner's agents, which could reword or delay them.
  if (handling.asksFor || handling.isReminder || handling.trigger === "notice") return [builtInRelay(context.app)];
  if (handling.resets) return [resetter(context)];
  const able = progress.turn.hasPendingCalls ? [runnerFor(context, stored)] : ableAgents(context, stored);
  const held = holdersOf(context, stored).map(({ progress }) => `node:${progress.turn.steps?.node}`);
  return able.filter(
    ({ id, subjects }) =>
      (strikesOf(progress.run, id) ?? 0) < MAX_ATTEMPTS && !subjects.some((each) => held.includes(each)),
  );
}

function ableAgents(context: SessionContext, stored: StoredMessage): AgentSetup[] {
  const { app } = context;
  const { run, turn } = stored.progress;
  if (turn.steps?.node && !run.chosen?.agent) return [askerOn(app, turn.steps.node, turn.steps.agent)];
  const { agent: first } = destinationFor(context, stored);
  // The relay is a fallback only for outside messages. It would just echo the owner's or a job's own words.
  const mayEcho = isOutsideTrigger(app.triggerKinds, stored.handling.trigger);
  const all = agentsFor(entriesOf(app.config, agentList), first)
    .map((id) => setUpAgent(app, id))
    .filter(({ id, echoes }) => id === first || mayEcho || !echoes);
  if (!turn.steps?.writer && Object.keys(turn.writes ?? {}).length === 0) return all;

  // Only a model sees earlier writes, so any other agent could repeat them. A manual retry may still name one.
  const holder = run.agent ?? (run.chosen?.agent === first ? first : (turn.steps?.writer ?? first));
  const able = all.filter(({ id, isModel }) => isModel || id === holder);
  return able.length > 0 ? able : [setUpAgent(app, holder)];
}

/** Only the node that asked can use the owner's decision. Its agent may have been renamed since. */
export function askerOn(app: App, node: string, asker: string): AgentSetup {
  const ids = nodeAgentsIn(app.config).flatMap((entry) => (entry.node === node ? entry.id : []));
  return setUpAgent(app, ids.includes(asker) ? asker : (ids[0] ?? asker));
}

/** Pending calls use the skills of the agent that made them, or of its replacements if it was removed. */
function runnerFor(context: SessionContext, stored: StoredMessage): AgentSetup {
  const entries = entriesOf(context.app.config, agentList);
  const asker = stored.progress.turn.steps?.agent ?? "";
  const ids = entries.some(({ id }) => id === asker)
    ? [asker]
    : agentsFor(entries, destinationFor(context, stored).agent);
  const skills = entries.flatMap(({ id, skills = [] }) => (ids.includes(id) ? skills : []));
  return callRunner(context.app, asker, skills);
}

/** The turn's `approve` list under this agent. The primary agent's list applies even when a fallback runs. */
export function approveFor(context: SessionContext, stored: StoredMessage, holder: string): string[] | undefined {
  const ids = [holder, destinationFor(context, stored).agent];
  const entries = entriesOf(context.app.config, agentList).filter(({ id }) => ids.includes(id));
  const patterns = new Set([stored.handling, stored.progress.turn, ...entries].flatMap(({ approve = [] }) => approve));
  return patterns.size > 0 ? [...patterns] : undefined;
}
