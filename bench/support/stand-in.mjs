import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { defer } from "./cleanup.mjs";
import { now } from "./measure.mjs";

/** A server that notes each call and its time, and answers with what `answer` gives. */
export async function listen(answer = () => ({})) {
  const calls = [];
  const server = createServer(async (request, response) => {
    const body = await json(request).catch(() => undefined);
    if (!body) return response.destroy();
    calls.push({ at: now(), body });
    response.setHeader("content-type", "application/json").end(JSON.stringify((await answer(body)) ?? {}));
  });
  server.keepAliveTimeout = 0;
  await once(server.listen(0, "127.0.0.1"), "listening");
  defer(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, calls };
}

/** An OpenClaw gateway whose reply is `reply(prompt)`. */
export async function startAgent(reply = () => "Done.") {
  const { url, calls } = await listen(async ({ messages }) => ({
    choices: [{ message: { content: await reply(messages.at(-1).content) } }],
  }));
  return { calls, config: { id: "agent", type: "openclaw", url, token: "stand-in", budget: { turnsPerDay: 1e6 } } };
}

/** A model that writes each prompt to a service, through a `fetch` skill, and then replies with it. */
export async function startWritingAgent(onTurn, onWrite) {
  const service = await listen(({ prompt }) => void onWrite(prompt));
  const { url } = await listen(({ messages }) => {
    // Its first line is the header.
    const prompt = messages.findLast(({ role }) => role === "user").content.replace(/^.*\n/, "");
    if (messages.at(-1).role === "tool") return { choices: [{ message: { content: onTurn(prompt) } }] };
    const input = { method: "POST", url: service.url, body: JSON.stringify({ prompt }) };
    const call = {
      id: "call",
      type: "function",
      function: { name: "service_request", arguments: JSON.stringify(input) },
    };
    return { choices: [{ message: { content: null, tool_calls: [call] }, finish_reason: "tool_calls" }] };
  });
  return {
    config: { id: "agent", type: "openai", baseUrl: url, model: "stand-in", budget: { turnsPerDay: 1e6 } },
    skill: { id: "service", type: "fetch", hosts: ["127.0.0.1"], methods: ["POST"] },
  };
}

export const startBusyAgent = () => startAgent(() => new Promise(() => {}));

export async function startChannel(onReply) {
  const { url, calls } = await listen(onReply);
  return { calls, config: { id: "channel", type: "webhook", url } };
}
