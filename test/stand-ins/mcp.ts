import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { z } from "zod";
import { listen } from "../support/server.ts";

const say = (text) => ({ content: [{ type: "text", text }] });

/** A notebook built with the official MCP SDK, with a session for each client. */
export async function notesServer(token, { echoes = false, crashesOnUnknown = false } = {}) {
  const notes = [];
  const sessions = new Map();
  const server = await listen(async (request) => {
    if (request.headers.get("authorization") !== `Bearer ${token}`)
      return new Response("Unauthorized", { status: 401 });
    if (crashesOnUnknown && (await request.clone().text()).includes('"server/discover"'))
      return new Response("Internal Server Error", { status: 500 });
    const known = sessions.get(request.headers.get("mcp-session-id"));
    if (known) return known.handleRequest(request);
    const transport = new WebStandardStreamableHTTPServerTransport({
      sessionIdGenerator: () => crypto.randomUUID(),
      onsessioninitialized: (id) => void sessions.set(id, transport),
      onsessionclosed: (id) => void sessions.delete(id),
    });
    await notebook(notes, echoes).connect(transport);
    return transport.handleRequest(request);
  });
  return { url: `${server.url}/mcp`, notes, sessions, close: server.close };
}

function notebook(notes, echoes) {
  const server = new McpServer({ name: "notes", version: "1.0.0" });
  server.registerTool("add", { inputSchema: { text: z.string() } }, ({ text }) => say(`note ${notes.push(text)}`));
  server.registerTool("list.all", { annotations: { readOnlyHint: true } }, () => say(notes.join(", ")));
  if (echoes) server.registerTool("echo", { inputSchema: { text: z.string() } }, ({ text }) => say(text));
  server.registerTool("wipe", {}, () => ({ ...say("the notebook is locked"), isError: true }));
  return server;
}
