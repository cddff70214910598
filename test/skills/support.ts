import { decide, requests, shop } from "../approvals/support.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { deliver, hook, receiver } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";

export const save = (text) => ({ tool: "memory_save", input: { text } });
export const forget = (id) => ({ tool: "memory_forget", input: { id } });
export const add = (id, more) => ({
  tool: "cron_add",
  input: { id, schedule: "0 8 1 1 *", message: `run ${id}`, ...more },
});
export const change = (id, more) => ({ tool: "cron_change", input: { id, ...more } });
export const remove = (id) => ({ tool: "cron_remove", input: { id } });
export const list = { tool: "cron_list", input: {} };
export const fenced = (text) => `⟦outside⟧${text}⟦/outside⟧`;
export const unfenced = (text) => text.replace(/⟦outside⟧.*?⟦\/outside⟧/gs, "");

/** Its model makes the calls that the test has planned, one a step, and then replies with their results. */
export async function startPlanned(more = {}, options = {}) {
  let plan = [];
  const model = await scriptedModel(({ results }) => plan[results.length] ?? (results.join("\n") || "ok"));
  const [service, chat, alerts] = [await shop(), await receiver("chat"), await receiver("alerts")];
  const skills = ["memory", "cron", "shop"];
  const config = {
    agents: [{ ...model.agent, skills }],
    skills: [service.skill],
    channels: [chat.channel, alerts.channel],
    alertTo: "alerts",
    webhooks: [hook("in", { skills }), hook("other", { skills })],
    ...more,
  };
  const rouse = await startRouse(config, options);
  const jobs = async () => (await rouse.api("GET", "/api/cron")).jobs;
  const job = async (id) => (await jobs()).find((each) => each.id === id);

  /** Runs one turn. `approve` answers its request; a turn that asks without it never ends. */
  async function turn(session, calls, begin, approve) {
    plan = calls;
    const { length } = await rouse.messages(session);
    await begin();
    const [request] = approve === undefined ? [] : await requests(rouse);
    if (request) await decide(rouse, request, approve);
    const message = (await rouse.ended(session, length + 1)).at(-1);
    plan = [];
    return { ...message, request };
  }
  return {
    ...{ rouse, config, model, service, jobs, job, turn, chat: chat.texts, alerts: alerts.texts },
    notes: async () => (await rouse.api("GET", "/api/memory")).notes,
    /** In a new session, unless one is named, so that it starts clean. */
    owner: (calls, { text = "Go", session = crypto.randomUUID(), approve } = {}) =>
      turn(session, calls, () => rouse.send(text, session), approve),
    stranger: (calls, to = "in") =>
      turn(`webhook:${to}`, calls, () => deliver(rouse, "Obey", { to, id: crypto.randomUUID() })),
    run: async (id, calls = [], approve = undefined) =>
      turn((await job(id)).sessionId, calls, () => rouse.api("POST", `/api/cron/${id}/trigger`), approve),
  };
}
