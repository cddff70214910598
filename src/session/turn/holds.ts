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

/** The turns that keep this message from a node: those that are asking, or have yet to pass their decision on. */
export function holdersOf(context: SessionContext, stored: StoredMessage): StoredMessage[] {
  const { app, inbox, store } = context;
  const { handling, progress, status } = stored;
  const agents = nodeAgentsIn(app.config);
  if (agents.length === 0 || status !== "queued" || handling.isReminder || handling.resets) return [];
  // Fallbacks count too, since a new task on the node would end the turn that waits there.
  const ids = agentsFor(app.config.agents, destinationFor(context, stored).agent);
  const nodes = agents.filter(({ id }) => ids.includes(id)).map(({ node }) => node);
  if (nodes.length === 0) return [];
  const conversation = hasBegun(progress.turn) ? progress.turn.conversation : conversationIn(store);
  return [...askingOnNodes(context), ...(progress.turn.steps?.node ? [] : inbox.heads())].filter(
    ({ progress: { turn } }) => nodes.some((node) => node === turn.steps?.node) && turn.conversation === conversation,
  );
}
