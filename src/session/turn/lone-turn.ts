import { own } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { Turn } from "../../types/agent.ts";
import type { Step, TurnSteps } from "../../types/step.ts";

type Given = Pick<Turn, "agent" | "handling" | "signal"> & { sessionId: string; text?: string };

/** A turn outside any session. It has no history, stores nothing, sends no notices and is never retried. */
export function loneTurn({ sessionId, text = "", ...given }: Given): Turn {
  const { agent, handling } = given;
  const id = `${handling.trigger}:${crypto.randomUUID()}`;
  const channel = `internal:${handling.trigger}`;
  return {
    ...given,
    message: { id, channel, peerId: "system", chatId: sessionId, text, timestamp: iso(Date.now()), raw: null },
    prompt: own(text),
    key: id,
    failures: 0,
    targets: [],
    approve: [],
    steps: stepsInMemory(agent),
    files: () => [],
    history: () => [],
    shortenHistory: () => false,
    noteOutsideText() {},
    mails: () => [],
    async beforeModelCall() {},
    isClean: () => false,
    askedAt: iso(Date.now()),
    skills: handling.skills ?? [],
    emit() {},
    async notifyOwner() {},
    once: (_, write) => write(),
    note() {},
  };
}

function stepsInMemory(agent: string): TurnSteps {
  const steps: Step[] = [];
  return {
    all: () => steps,
    add: (step) => void steps.push({ ...step, at: iso(Date.now()), agent, tokens: 0, costUsd: null }),
    start() {},
    undoStart() {},
    withdraw() {},
    finish(place, results) {
      for (const [index, call] of steps[place]?.calls.entries() ?? []) call.result ??= results.get(index);
    },
  };
}
