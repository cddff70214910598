import { agentsFor } from "../../agents/fallback.ts";
import { nodeAgentsIn } from "../../agents/node/agent.ts";
import type { SessionContext } from "../context.ts";
import { destinationFor } from "../routing.ts";
import { hasStatus } from "../store/inbox.ts";
import { hasBegun } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";
import { conversationIn } from "./conversation.ts";

// A node's agent stays in its turn while it waits for permission. So unlike a model, it can take no other message.

/** The turns whose agent waits on its node for the owner's decision. */
export const askingOnNodes = ({ inbox }: SessionContext): StoredMessage[] =>
  inbox.select(`${hasStatus("asking")} AND progress ->> '$.turn.steps.node' IS NOT NULL`, "asking");

/** The turns that are back in line with the owner's decision for a node's agent. */
export const decidedOnNodes = ({ app, inbox }: SessionContext): StoredMessage[] =>
  nodeAgentsIn(app.config).length > 0 ? inbox.heads().filter(({ progress }) => progress.turn.steps?.node) : [];

/** The turn that this message must wait for: one that is asking, or has yet to pass its decision on. */
export function holderOf(context: SessionContext, stored: StoredMessage): StoredMessage | undefined {
  const { app, store } = context;
  const { handling, progress, status } = stored;
  const agents = nodeAgentsIn(app.config);
  if (agents.length === 0 || status !== "queued" || handling.isReminder || handling.resets) return undefined;
  // Fallbacks count too, since a new task on the node would end the turn that waits there.
  const ids = agentsFor(app.config.agents, destinationFor(context, stored).agent);
  const nodes = agents.filter(({ id }) => ids.includes(id)).map(({ node }) => node);
  if (nodes.length === 0) return undefined;
  const conversation = hasBegun(progress.turn) ? progress.turn.conversation : conversationIn(store);
  return [...askingOnNodes(context), ...(progress.turn.steps?.node ? [] : decidedOnNodes(context))].find(
    ({ progress: { turn } }) => nodes.some((node) => node === turn.steps?.node) && turn.conversation === conversation,
  );
}
