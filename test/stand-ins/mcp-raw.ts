import { listen } from "../support/server.ts";

/**
 * A 2025 server that lists `tools` as they are, five to a page, where the official one would correct them.
 * `results` has the JSON text of each tool's result, and `calls` what it was asked.
 */
export async function rawServer(tools, results = {}, { streams = false } = {}) {
  const calls = [];
  const methods = {
    initialize: () =>
      JSON.stringify({
        protocolVersion: "2025-11-25",
        capabilities: { tools: {} },
        serverInfo: { name: "raw", version: "1" },
      }),
    "tools/list"({ cursor = 0 } = {}) {
      const end = Number(cursor) + 5;
      return JSON.stringify({ tools: tools.slice(end - 5, end), ...(end < tools.length && { nextCursor: `${end}` }) });
    },
    "tools/call"(params) {
      calls.push(params);
      return results[params.name] ?? '{"content":[]}';
    },
  };
  const server = await listen(async (request) => {
    const { id, method, params } = await request.json();
    if (id === undefined) return new Response(null, { status: 202 });
    if (!methods[method]) return new Response("Not initialized", { status: 400 });
    const answer = `{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${methods[method](params)}}`;
    if (!streams) return new Response(answer, { headers: { "content-type": "application/json" } });
    const bytes = [...Buffer.from(`event: message\r\ndata: ${answer}\r\n\r\n`)].map((byte) => Buffer.of(byte));
    return new Response(ReadableStream.from(bytes), { headers: { "content-type": "text/event-stream" } });
  });
  return { calls, skill: { id: "odd", type: "mcp", url: server.url } };
}
