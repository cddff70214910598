import type { CallToolResult, Client, ContentBlock, Tool as Definition } from "@modelcontextprotocol/client";
import { jsonIn } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { connect, rethrow } from "../../services/mcp/client.ts";
import type { Turn } from "../../types/agent.ts";
import type { OpenSkill, SkillContext, Tool } from "../../types/skill.ts";
import { emitCompleted, MAX_RESULT } from "../results.ts";
import type { McpEntry } from "./schema.ts";

const OPEN_TIMEOUT = 15 * SECOND;
const CALL_TIMEOUT = MINUTE;

export const openServer = (entry: McpEntry, { turn, fetch }: SkillContext): Promise<OpenSkill> =>
  withTimeout(OPEN_TIMEOUT, async (signal) => {
    const { client, close } = await connect(entry, fetch, signal);
    const { tools } = await client
      .listTools(undefined, { signal })
      .catch((error) => close().then(() => rethrow(error)));
    const offered = tools.filter(({ name }) => entry.tools?.includes(name) ?? true);
    const unknown = entry.tools?.find((name) => !offered.some((tool) => tool.name === name));
    if (unknown) turn.note({ toolCall: { name: entry.id, error: `the server has no tool "${unknown}"` } });
    return {
      tools: Object.fromEntries(offered.map((tool) => [tool.name, remoteTool(client, entry.id, tool, turn)])),
      close,
    };
  });

function remoteTool(client: Client, skill: string, definition: Definition, turn: Turn): Tool {
  const { name, description, inputSchema, annotations } = definition;
  // A write that has happened must not count as failed because its result misses the tool's own schema.
  const toolDefinition = { ...definition, outputSchema: undefined };
  const call = async (input: unknown): Promise<string> => {
    const result = await withTimeout(CALL_TIMEOUT, (signal) =>
      client.callTool({ name, arguments: input as Record<string, unknown> }, { signal, toolDefinition }).catch(rethrow),
    );
    if (result.isError) throw new RouseError("tool_failed", textOf(result));
    emitCompleted(turn, skill, name);
    return textOf(result);
  };
  const input = { properties: {}, ...inputSchema };
  return { description: description ?? name, input, readOnly: annotations?.readOnlyHint === true, run: call };
}

function textOf({ content = [], structuredContent }: CallToolResult): string {
  const texts = content.map(blockText);
  const structured = JSON.stringify(structuredContent);
  // Servers are asked to repeat it as text, and many do.
  if (structured && !texts.some((text) => JSON.stringify(jsonIn(text)) === structured)) texts.push(structured);
  return clip(texts.join("\n"), MAX_RESULT);
}

function blockText(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return [block.title ?? block.name, block.uri, block.description].join(" ").trim();
  if (block.type !== "resource") return `[${block.type} left out]`;
  return "text" in block.resource ? block.resource.text : `[${block.resource.uri} left out]`;
}
