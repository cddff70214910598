import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { EventsExtension, InMemoryWebhookSubscriptionStore } from "@modelcontextprotocol/server/ext/events";
import { z } from "zod";
import { listen } from "../support/server.ts";

/** What a config gives as its `url`. The server sends what is meant for that to `relayTo`. */
export const PUBLIC_URL = "https://rouse.test";

/**
 * The official server, with an event type for each key of `types`, whose value is added to its definition.
 * `editPoll` may change its answers to polls.
 */
export async function incidentServer(token, types, options = {}) {
  const store = new InMemoryWebhookSubscriptionStore();
  const state = { relayTo: "", deliveries: [], methods: [] };
  const extension = new EventsExtension({
    webhookTtlMs: 30 * 60_000,
    webhookStore: store,
    webhookRetryDelaysMs: [],
    getPrincipal: () => "owner",
    onerror: () => {},
    async webhookSender({ url, headers, body }) {
      try {
        const response = await fetch(state.relayTo + new URL(url).pathname, { method: "POST", headers, body });
        state.deliveries.push({ headers, body, status: response.status });
        return { status: response.status, body: await response.text() };
      } catch {
        return { error: "connection_refused" };
      }
    },
    ...options,
  });
  const definition = { emitOnly: true, replay: true, payloadSchema: z.object({ title: z.string() }) };
  const events = Object.fromEntries(
    Object.entries(types).map(([name, more]) => [name, extension.registerEvent(name, { ...definition, ...more })]),
  );
  const handler = createMcpHandler(
    () => new McpServer({ name: "incidents", version: "1" }, { extensions: [extension] }),
  );
  const server = await listen(async (request) => {
    if (request.headers.get("authorization") !== `Bearer ${token}`) return new Response(null, { status: 401 });
    state.methods.push(request.headers.get("mcp-method"));
    const response = await handler.fetch(request);
    if (!state.editPoll || request.headers.get("mcp-method") !== "events/poll") return response;
    const answer = await response.json();
    return Response.json({ ...answer, result: state.editPoll(answer.result) });
  });
  return Object.assign(state, {
    url: `${server.url}/mcp`,
    events,
    settled: () => extension.settled(),
    async emit(name, ...titles) {
      for (const title of titles) {
        await events[name].emit({ eventId: title, data: { title } });
        await extension.settled();
      }
    },
    async subscriptions(name) {
      const records = [];
      for await (const record of store.listByName(name)) records.push(record);
      return records;
    },
  });
}
