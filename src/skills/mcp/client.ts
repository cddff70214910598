import { createMCPClient, type ListToolsResult, type MCPClient } from "@ai-sdk/mcp";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { Turn } from "../../types/agent.ts";
import type { OpenSkill, SkillContext, Tool } from "../../types/skill.ts";
import { emitCompleted, MAX_RESULT } from "../results.ts";
import type { McpEntry } from "./schema.ts";

type Definition = ListToolsResult["tools"][number];

interface CallResult {
  content?: { type: string; text?: string; resource?: { text?: string } }[];
  structuredContent?: unknown;
  isError?: boolean;
}

const OPEN_TIMEOUT = 15 * SECOND;
const CALL_TIMEOUT = MINUTE;

export const openServer = (entry: McpEntry, { turn, fetch }: SkillContext): Promise<OpenSkill> =>
  withTimeout(OPEN_TIMEOUT, async (signal) => {
    // A GET opens the optional stream of server notices, which one turn has no use for.
    const withoutNotices: typeof fetch = async (url, init) =>
      init?.method === "GET" ? new Response(null, { status: 405 }) : fetch(url, init);
    const client = await createMCPClient({
      clientName: "rouse",
      maxRetries: 0,
      initializationOptions: { signal },
      transport: { type: "http", url: entry.url, headers: entry.headers, fetch: withoutNotices },
    });
    const offered = (await listTools(client, signal)).filter(({ name }) => entry.tools?.includes(name) ?? true);
    const unknown = entry.tools?.find((name) => !offered.some((tool) => tool.name === name));
    if (unknown) turn.note({ toolCall: { name: entry.id, error: `the server has no tool "${unknown}"` } });
    return {
      tools: Object.fromEntries(offered.map((tool) => [tool.name, remoteTool(client, entry.id, tool, turn)])),
      close: () => withTimeout(2 * SECOND, () => client.close()),
    };
  });

async function listTools(client: MCPClient, signal: AbortSignal, cursor?: string): Promise<Definition[]> {
  const { tools, nextCursor } = await client.listTools({
    params: cursor ? { cursor } : undefined,
    options: { signal },
  });
  return nextCursor ? [...tools, ...(await listTools(client, signal, nextCursor))] : tools;
}

function remoteTool(client: MCPClient, skill: string, definition: Definition, turn: Turn): Tool {
  const { name, description, inputSchema, annotations } = definition;
  const call = async (input: unknown): Promise<string> => {
    const tool = client.toolsFromDefinitions({ tools: [definition] })[name];
    const result = (await withTimeout(CALL_TIMEOUT, async (abortSignal) =>
      tool?.execute(input, { abortSignal, toolCallId: name, messages: [] }),
    )) as CallResult;
    if (result.isError) throw new RouseError("tool_failed", textOf(result));
    emitCompleted(turn, skill, name);
    return textOf(result);
  };
  // The same call made twice in one run is meant twice; in a repeated turn, each finds its own first result.
  const timesCalled = new Map<string, number>();
  return {
    description: description ?? name,
    input: { properties: {}, ...inputSchema },
    run(input: unknown): Promise<string> {
      if (annotations?.readOnlyHint) return call(input);
      const key = JSON.stringify([skill, name, input]);
      timesCalled.set(key, (timesCalled.get(key) ?? 0) + 1);
      return turn.once(`${key}#${timesCalled.get(key)}`, () => call(input));
    },
  };
}

function textOf({ content = [], structuredContent }: CallResult): string {
  const texts = content.map(({ type, text, resource }) => text ?? resource?.text ?? `[${type} left out]`);
  return clip(texts.join("\n") || JSON.stringify(structuredContent ?? null), MAX_RESULT);
}
