// Import this file on first use, as `client.ts`.
import { ProtocolError } from "@modelcontextprotocol/client";
import type { EventDescriptor } from "@modelcontextprotocol/client/ext/events";
import { EventsClientExtension, EventsError } from "@modelcontextprotocol/client/ext/events";
import * as z from "zod";
import { open } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import type { McpServer } from "./client.ts";
import { connect, rethrow } from "./client.ts";
import { paramHeaders } from "./param-headers.ts";

export { generateWebhookSecret, verifyWebhookRequest } from "@modelcontextprotocol/client/ext/events";

/** One type of event at one server. */
export interface Topic extends McpServer {
  event: string;
  arguments?: Record<string, unknown>;
}

// Only what Rouse needs is required, since one event that is refused would hold up the cursor for good.
const position = { cursor: z.string().nullish(), truncated: z.boolean().nullish() };
const occurrence = z.object({ eventId: z.string(), data: z.unknown().optional() });
const page = z.object({
  ...position,
  // Servers written in Go send `null` for an empty list.
  events: z
    .array(occurrence)
    .nullable()
    .transform((events) => events ?? []),
  hasMore: z.boolean().nullish(),
  nextPollMs: z.number().nullish(),
});
const grant = z.object({
  ...position,
  refreshBefore: z.string().nullish(),
  deliveryStatus: z.object({ lastError: z.string().nullish() }).nullish(),
});

export type Occurrence = z.output<typeof occurrence>;
type Cursor = string | null;

/** The extension's individual requests. Its built-in loop lives in memory, which a sleeping object loses. */
export interface Events {
  describe(): Promise<EventDescriptor>;
  poll(cursor: Cursor): Promise<z.output<typeof page>>;
  subscribe(cursor: Cursor, url: string, secret: string, ttlMs?: number): Promise<z.output<typeof grant>>;
  unsubscribe(url: string): Promise<unknown>;
}

const PAGE_SIZE = 100;

const wrongSetup = (code: string, cause: string): RouseError => new RouseError(code, cause, { kind: "setup" });

export async function withEvents<Result>(
  topic: Topic,
  signal: AbortSignal,
  work: (events: Events) => Promise<Result>,
): Promise<Result> {
  const extension = new EventsClientExtension();
  const send = (url: string | URL, init?: RequestInit): Promise<Response> => open(url, { ...init, signal });
  const { client, close } = await connect(topic, send, signal, [extension]);
  let listing: Promise<{ events: EventDescriptor[] }> | undefined;
  const describe = async (): Promise<EventDescriptor> => {
    listing ??= extension.list().catch(refusal);
    const { events } = await listing;
    const found = events.find(({ name }) => name === topic.event);
    if (found) return found;
    const names = events.map(({ name }) => name).join(", ") || "none";
    throw wrongSetup("unknown_event", `the server has no event "${topic.event}"; it has ${names}`);
  };
  const ask = async <Answer>(method: string, own: object, schema: z.ZodType<Answer>): Promise<Answer> => {
    const headers = Object.fromEntries(paramHeaders((await describe()).inputSchema, topic.arguments));
    const params = { name: topic.event, arguments: topic.arguments, ...own };
    return client.request({ method, params }, schema, { signal, headers });
  };

  /** A cursor from before a change of the event's schema is refused for good, so this starts again from now. */
  const askFrom = <Answer>(
    cursor: Cursor,
    method: string,
    params: object,
    schema: z.ZodType<Answer>,
  ): Promise<Answer> =>
    ask(method, { ...params, cursor }, schema)
      .catch(async (error) => {
        if (cursor === null || Object(error?.data).reason !== "schema_changed") throw error;
        return { ...(await ask(method, { ...params, cursor: null }, schema)), truncated: true };
      })
      .catch(refusal);

  try {
    if (!extension.supported) throw wrongSetup("no_events", "the server does not offer MCP Events");
    return await work({
      describe,
      poll: (cursor) => askFrom(cursor, "events/poll", { maxEvents: PAGE_SIZE }, page),
      subscribe: (cursor, url, secret, ttlMs) =>
        askFrom(cursor, "events/subscribe", { ttlMs, delivery: { mode: "webhook", url, secret } }, grant),
      unsubscribe: (url) => ask("events/unsubscribe", { delivery: { url } }, z.object({})).catch(refusal),
    });
  } finally {
    await close();
  }
}

function refusal(error: unknown): never {
  const kind = error instanceof ProtocolError && EventsError.fromProtocolError(error)?.kind;
  if (!kind || kind === "resourceExhausted") rethrow(error);
  const fix =
    kind === "callbackEndpointError" ? "check that the server can reach Rouse at the top-level `url`" : undefined;
  throw new RouseError(`mcp_${kind}`, `the server refused: ${(error as Error).message}`, { kind: "setup", fix });
}
