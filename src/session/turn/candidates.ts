import { agentsFor } from "../../agents/fallback.ts";
import type { AgentSetup } from "../../agents/index.ts";
import { agentList, builtInRelay, callRunner, setUpAgent } from "../../agents/index.ts";
import { entriesOf } from "../../config/file.ts";
import { MAX_ATTEMPTS } from "../../durable/retry.ts";
import { isOutsideTrigger } from "../../types/trigger.ts";
import type { SessionContext } from "../context.ts";
import { destinationFor } from "../routing.ts";
import { strikesOf } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";
import { resetter } from "./conversation.ts";

/** The agents that can take a message's turn, in the order in which they are asked. */
export function candidatesFor(context: SessionContext, stored: StoredMessage): AgentSetup[] {
  const { handling, progress } = stored;
  // No agent of the owner's may reword these, or hold them up.
  if (handling.asksFor || handling.isReminder) return [builtInRelay(context.app)];
  if (handling.resets) return [resetter(context)];
  const able = progress.turn.hasPendingCalls ? [runnerFor(context, stored)] : ableAgents(context, stored);
  return able.filter(({ id }) => (strikesOf(progress.run, id) ?? 0) < MAX_ATTEMPTS);
}

function ableAgents(context: SessionContext, stored: StoredMessage): AgentSetup[] {
  const { app } = context;
  const { run, turn } = stored.progress;
  const { agent: first } = destinationFor(context, stored);
  // The relay passes a sender's text on. To the owner or a job it would only give their own words back.
  const mayEcho = isOutsideTrigger(app.triggerKinds, stored.handling.trigger);
  const all = agentsFor(entriesOf(app.config, agentList), first)
    .map((id) => setUpAgent(app, id))
    .filter(({ id, echoes }) => id === first || mayEcho || !echoes);
  if (!turn.steps?.writer && Object.keys(turn.writes ?? {}).length === 0) return all;

  // Only a model is told of a write, so any other agent could make it again. After a retry, the owner may name one.
  const holder = run.agent ?? (run.chosen?.agent === first ? first : (turn.steps?.writer ?? first));
  const able = all.filter(({ id, isModel }) => isModel || id === holder);
  return able.length > 0 ? able : [setUpAgent(app, holder)];
}

/** The calls have the skills of the agent that made them. If that is gone, they have those of its successors. */
function runnerFor(context: SessionContext, stored: StoredMessage): AgentSetup {
  const entries = entriesOf(context.app.config, agentList);
  const asker = stored.progress.turn.steps?.agent ?? "";
  const ids = entries.some(({ id }) => id === asker)
    ? [asker]
    : agentsFor(entries, destinationFor(context, stored).agent);
  const skills = entries.flatMap(({ id, skills = [] }) => (ids.includes(id) ? skills : []));
  return callRunner(context.app, asker, skills);
}

/** The turn's `approve` list once this agent holds it. That of the first counts too, though it may never be reached. */
export function approveFor(context: SessionContext, stored: StoredMessage, holder: string): string[] | undefined {
  const ids = [holder, destinationFor(context, stored).agent];
  const entries = entriesOf(context.app.config, agentList).filter(({ id }) => ids.includes(id));
  const patterns = new Set([stored.handling, stored.progress.turn, ...entries].flatMap(({ approve = [] }) => approve));
  return patterns.size > 0 ? [...patterns] : undefined;
}
