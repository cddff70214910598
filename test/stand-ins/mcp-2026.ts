import { createMcpHandler, McpServer } from "@modelcontextprotocol/server";
import { listen } from "../support/server.ts";

/**
 * The official server, held to the 2026-07-28 protocol, behind a framework that redirects `/mcp` to `/mcp/`.
 * `results` has each tool's result by its name, and `inputs` its schema. While `wantsOAuth` is set it refuses everyone.
 */
export async function modernServer(results = { ping: { content: [] } }, inputs = {}) {
  const state = { wantsOAuth: false };
  const build = () => {
    const server = new McpServer({ name: "studio", version: "1" });
    for (const [name, result] of Object.entries(results))
      server.registerTool(name, { inputSchema: inputs[name] }, () => result);
    return server;
  };
  const handler = createMcpHandler(build, { legacy: "reject" });
  const server = await listen((request) => {
    if (request.url.endsWith("/mcp")) return Response.redirect(`${request.url}/`, 307);
    if (!state.wantsOAuth) return handler.fetch(request);
    const challenge = `Bearer resource_metadata="${server.url}/.well-known/oauth-protected-resource"`;
    return new Response(null, { status: 401, headers: { "www-authenticate": challenge } });
  });
  return Object.assign(state, { url: `${server.url}/mcp` });
}
