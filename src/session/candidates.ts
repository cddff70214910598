import { agentsFor } from "../agents/fallback.ts";
import type { AgentSetup } from "../agents/index.ts";
import { agentList, setUpAgent } from "../agents/index.ts";
import { entriesOf } from "../config/file.ts";
import { MAX_ATTEMPTS } from "../durable/retry.ts";
import type { App } from "../types/app.ts";
import type { Progress, StoredMessage } from "./record.ts";
import { destinationFor } from "./record.ts";

/** What is on record of an agent's hold on a turn. Unset until its budget has counted the turn. */
export function holdOf({ held = {}, counted, agent, tries }: Progress, id: string): { strikes: number } | undefined {
  if (Object.hasOwn(held, id)) return held[id];
  return counted && agent === id ? { strikes: tries.strikes } : undefined;
}

/** The agents that can take a message's turn, in the order in which they are asked. */
export function candidatesFor(app: App, stored: StoredMessage): AgentSetup[] {
  const { progress } = stored;
  const hasWritten = Object.keys(progress.writes ?? {}).length > 0;
  return (
    agentsFor(entriesOf(app.config, agentList), destinationFor(app, stored).agent)
      .filter((id) => (holdOf(progress, id)?.strikes ?? 0) < MAX_ATTEMPTS)
      .map((id) => setUpAgent(app, id))
      // Any other agent would not know of the write, and could make it again.
      .filter(
        ({ id, isModel }) =>
          !hasWritten || isModel || id === progress.agent || id === destinationFor(app, stored).agent,
      )
  );
}
