import { RouseError } from "../../../lib/errors.ts";
import { MINUTE } from "../../../lib/time.ts";
import type { NodeTask } from "../../../types/agent.ts";
import type { Runner } from "../tasks.ts";
import { AcpAgent, type AgentSettings } from "./agent.ts";
import { SavedSession } from "./saved.ts";

const IDLE_TIMEOUT = 10 * MINUTE;
/** Each agent is a large process, and one that waits for approval no longer counts towards `concurrency`. */
const MAX_IDLE = 4;
const MAX_BUSY = 16;

/** Agents have no common way to take instructions, so they go in the prompt. */
const promptFor = ({ instructions, text, answer }: NodeTask): string =>
  [instructions, text, answer?.reply].filter(Boolean).join("\n\n");

/** Runs each conversation in an agent process of its own. `origin` tells this node's conversations from another's. */
export function acpRunner(origin: string, settings: AgentSettings): Runner {
  /** Oldest first. */
  const idle = new Map<string, { agent: AcpAgent; timer: NodeJS.Timeout }>();
  const busy = new Map<string, Promise<unknown>>();

  function takeIdle(name: string): AcpAgent | undefined {
    const { agent, timer } = idle.get(name) ?? {};
    clearTimeout(timer);
    idle.delete(name);
    return agent?.process.hasEnded ? undefined : agent;
  }

  function keepIdle(name: string, agent: AcpAgent): void {
    idle.set(name, { agent, timer: setTimeout(() => takeIdle(name)?.process.end(), IDLE_TIMEOUT).unref() });
    for (const oldest of [...idle.keys()].slice(0, -MAX_IDLE)) takeIdle(oldest)?.process.end();
  }

  async function runTurn(name: string, ...[task, signal, uplink]: Parameters<Runner>): ReturnType<Runner> {
    signal.throwIfAborted();
    const agent = takeIdle(name) ?? new AcpAgent(settings, new SavedSession(name));
    try {
      const completion = await agent.run(promptFor(task), task.pictures, signal, uplink);
      keepIdle(name, agent);
      return completion;
    } catch (thrown) {
      // After a failure the next try gets a new process, which also sees a new sign-in.
      if (signal.aborted) keepIdle(name, agent);
      else agent.process.end();
      throw thrown;
    }
  }

  return async (task, signal, uplink) => {
    const name = JSON.stringify([origin, settings.cwd, task.sessionId, task.historyScope]);
    if (!busy.has(name) && busy.size >= MAX_BUSY)
      throw new RouseError("too_many_agents", `${MAX_BUSY} agents are already at work or waiting for approval`, {
        kind: "unavailable",
        fix: "approve or deny their requests",
      });
    // A turn that was cancelled may still be ending.
    const turn = Promise.allSettled([busy.get(name)]).then(() => runTurn(name, task, signal, uplink));
    busy.set(name, turn);
    return turn.finally(() => busy.get(name) === turn && busy.delete(name));
  };
}
