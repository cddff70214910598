import { expect } from "vitest";
import { startRouse, until } from "../support/rouse.ts";

/**
 * One Rouse for many cases, each `name: [script, outcome]`. A case has its own session and its own copy of `agent`, and
 * is sent its name. An outcome matches the message, with its `firstError` and its agent's `problem`. The session `main`
 * has a copy too. A "*" in the model's name stands for the copy's id.
 */
export async function startCases(agent, cases) {
  const list = Object.entries(cases).map(([name, [, outcome]]) => ({ id: name.replace(/\W/g, "-"), name, outcome }));
  const rouse = await startRouse({
    agents: [{ id: "main" }, ...list].map(({ id }) => ({ ...agent, id, model: agent.model.replace("*", id) })),
    sessions: list.map(({ id }) => ({ id, agent: id })),
  });

  async function outcomeOf({ id, outcome }) {
    const [{ id: messageId, endedAt }] = await rouse.messages(id);
    if (!endedAt && !outcome.problem) return undefined;
    const message = await rouse.api("GET", `/api/sessions/${id}/messages/${messageId}`);
    const seen = { ...message, firstError: message.attempts[0]?.error ?? undefined };
    if (!outcome.problem || message.status === "done") return seen;
    const { problems } = await rouse.api("GET", "/api/status");
    const problem = problems.find(({ subject }) => subject === `agent:${id}`);
    return problem && { ...seen, problem };
  }

  async function expectOutcomes() {
    for (const { id, name } of list) await rouse.send(name, id);
    for (const each of list) {
      const seen = await until(() => outcomeOf(each)).catch(() => rouse.messages(each.id));
      expect.soft(seen, each.name).toMatchObject(each.outcome);
    }
  }
  return { rouse, expectOutcomes };
}
