// Import this file on first use: the official client is large.
import type { ClientOptions, FetchLike } from "@modelcontextprotocol/client";
import { Client, SdkHttpError, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { errorOf } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { withExactNumbers } from "./long-numbers.ts";

export interface McpServer {
  url: string;
  headers?: Record<string, string>;
}

interface Connection {
  client: Client;
  /** Never fails. */
  close(): Promise<void>;
}

const CLOSE_TIMEOUT = 2 * SECOND;

/** Speaks the 2026 protocol, or the 2025 ones to a server that knows no other. `send` must follow no redirect. */
export async function connect(
  { url, headers }: McpServer,
  send: FetchLike,
  signal: AbortSignal,
  extensions?: ClientOptions["extensions"],
): Promise<Connection> {
  const client = new Client({ name: "rouse", version: "1" }, { versionNegotiation: { mode: "auto" }, extensions });
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    fetch: sending(new URL(url), send),
  });
  const close = async (): Promise<void> => {
    await withTimeout(CLOSE_TIMEOUT, () => transport.terminateSession()).catch(() => {});
    await client.close().catch(() => {});
  };
  await client.connect(transport, { signal }).catch(rethrow);
  return { client, close };
}

function sending(endpoint: URL, send: FetchLike): FetchLike {
  return async (_, init) => {
    // A GET opens the optional stream of server notices, which Rouse has no use for.
    if (init?.method === "GET") return new Response(null, { status: 405 });
    let response = await send(endpoint, init);
    const moved = isRedirect(response) && URL.parse(response.headers.get("location") ?? "", endpoint);
    // Most often to a trailing slash. It is remembered, since requests are scarce.
    if (moved && moved.origin === endpoint.origin) {
      await response.body?.cancel();
      endpoint = moved;
      response = await send(endpoint, init);
    }
    const { status, headers } = response;
    // Some 2025 servers crash on a method that they do not know. A 400 makes the client try their protocol.
    if (status === 500 && new Headers(init?.headers).get("mcp-method") === "server/discover")
      return new Response(response.body, { status: 400 });
    if (!isRedirect(response) && status !== 401 && status !== 429 && status < 500) return withExactNumbers(response);
    const error = errorOf({ status, headers, text: await response.text() });
    const fix = status === 401 ? "put a token that the server takes in `headers`; Rouse cannot sign in by OAuth" : "";
    const advice = isRedirect(response) ? "set `url` to the address that the server redirects to" : fix;
    throw advice ? new RouseError(error.code, error.message, { ...error.details, fix: advice }) : error;
  };
}

const isRedirect = ({ status }: Response): boolean => status >= 300 && status < 400;

/** Throws the client's error as one of Rouse's own, with the kind that its cause has. */
export function rethrow(error: unknown): never {
  if (error instanceof RouseError) throw error;
  if (error instanceof Error && error.cause instanceof RouseError) throw error.cause;
  if (error instanceof SdkHttpError)
    throw errorOf({ status: error.status, headers: new Headers(), text: String(error.data.text ?? "") });
  throw new RouseError("mcp_failed", RouseError.from(error).message);
}
