import { scriptedModel } from "../stand-ins/model.ts";
import { hook, pathOf } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

/** A service that is written to by POST, through the skill `shop`. `answer` can hold a write up. */
export async function shop(answer = (_body) => undefined) {
  const [writes, reads] = [[], []];
  const server = await listen(async (request) => {
    if (request.method === "GET") return new Response(`read ${reads.push(request.url)}`);
    const body = await request.text();
    writes.push(body);
    return (await answer(body)) ?? new Response(`wrote ${body.slice(0, 20)}`);
  });
  return {
    writes,
    reads,
    skill: { id: "shop", type: "fetch", hosts: ["127.0.0.1"], methods: ["GET", "POST"] },
    write: (body) => ({ tool: "shop_request", input: { method: "POST", url: server.url, body } }),
    read: { tool: "shop_get", input: { url: server.url } },
  };
}

/** A model that writes its message's text, and replies with the result. The write needs approval. */
export async function startAsking(config = {}, hookFields = {}, options = {}) {
  const service = await shop();
  const model = await scriptedModel(({ text, results }) => {
    const words = text.split("\n\n").at(-1).replace(/⟦.*?⟧/g, "");
    return words.startsWith("plain") ? "ok" : results.length ? `Result: ${results.join(" ")}` : service.write(words);
  });
  const whole = {
    agents: [{ ...model.agent, skills: ["shop"], approve: ["shop_req*"] }],
    skills: [service.skill],
    webhooks: [hook("in", { skills: ["shop"], ...hookFields })],
    ...config,
  };
  return { service, model, config: whole, rouse: await startRouse(whole, options) };
}

export const requests = (rouse, count = 1) =>
  until(async () => {
    const { approvals } = await rouse.api("GET", "/api/approvals");
    return approvals.length === count && approvals;
  });

export const decide = (rouse, { id }, approve = true, reason = undefined) =>
  rouse.api("POST", `/api/approvals/${id}`, { approve, reason });

export const pathFor = ({ sessionId, messageId }) => pathOf({ chatId: sessionId, id: messageId });

export const withShop = (service, agent, ...others) => ({
  agents: [{ skills: ["shop"], ...agent }, ...others],
  skills: [service.skill],
});
export const results = ({ results }) => results.join(" | ");

export const problems = async (rouse) => (await rouse.api("GET", "/api/status")).problems;
export const reporting =
  (calls) =>
  ({ results }) =>
    results.length ? results.join(" | ") : calls;
