import type { CallToolResult, Client, ContentBlock, Tool as Definition } from "@modelcontextprotocol/client";
import * as z from "zod";
import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { connect, rethrow } from "../../services/mcp/client.ts";
import { paramHeaders } from "../../services/mcp/param-headers.ts";
import type { Turn } from "../../types/agent.ts";
import type { OpenSkill, SkillContext, Tool } from "../../types/skill.ts";
import { emitCompleted, MAX_RESULT } from "../results.ts";
import { withPlainNames } from "./field-names.ts";
import { portableSchema } from "./input-schema.ts";
import type { McpEntry } from "./schema.ts";

const OPEN_TIMEOUT = 15 * SECOND;
const CALL_TIMEOUT = MINUTE;
const MAX_PAGES = 25;

/** The client's own schema refuses the whole list for one odd tool. */
const listedTool = z.object({
  name: z.string(),
  description: z.string().catch(""),
  inputSchema: z.unknown().optional(),
  annotations: z.object({ readOnlyHint: z.boolean() }).catch({ readOnlyHint: false }),
});
const page = z.object({
  tools: z.array(listedTool.nullable().catch(null)).nullable(),
  nextCursor: z.string().nullish(),
});

type ListedTool = z.output<typeof listedTool>;

export const openServer = (entry: McpEntry, { turn, fetch }: SkillContext): Promise<OpenSkill> =>
  withTimeout(OPEN_TIMEOUT, async (signal) => {
    const { client, close } = await connect(entry, fetch, signal);
    const listed = await listTools(client, signal).catch((error) => close().then(() => rethrow(error)));
    const offered = listed.filter(({ name }) => entry.tools?.includes(name) ?? true);
    const unknown = entry.tools?.find((name) => !offered.some((tool) => tool.name === name));
    if (unknown) turn.note({ toolCall: { name: entry.id, error: `the server has no tool "${unknown}"` } });
    const tools: [string, Tool][] = [];
    const leftOut: string[] = [];
    for (const tool of offered) {
      try {
        tools.push([tool.name, remoteTool(client, entry.id, tool, turn)]);
      } catch (error) {
        leftOut.push(`the tool "${clip(tool.name, 128)}" is left out: ${RouseError.from(error).message}`);
      }
    }
    const fix = "list the tools that you need in this skill's `tools`";
    const problem = new RouseError("tool_left_out", leftOut.join("; "), { kind: "setup", fix });
    return { tools: Object.fromEntries(tools), close, ...(leftOut.length > 0 && { problem }) };
  });

async function listTools(client: Client, signal: AbortSignal): Promise<ListedTool[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const all: ListedTool[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    const { tools, nextCursor } = await client.request({ method: "tools/list", params: { cursor } }, page, { signal });
    all.push(...(tools ?? []).filter((tool) => tool !== null));
    if (!nextCursor || nextCursor === cursor) return all;
    cursor = nextCursor;
  }
  throw new RouseError("too_many_tools", `the server's list of tools has more than ${MAX_PAGES} pages`);
}

function remoteTool(client: Client, skill: string, listed: ListedTool, turn: Turn): Tool {
  const { name, description, inputSchema, annotations } = listed;
  const { input, restore } = withPlainNames(portableSchema(inputSchema));
  // It has no `outputSchema`: a write that has happened must not count as failed because its result misses that.
  const toolDefinition: Definition = { name, inputSchema: { type: "object" } };
  const call = async (given: object): Promise<string> => {
    const values = restore(given);
    const headers = Object.fromEntries(paramHeaders(inputSchema, values));
    const result = await withTimeout(CALL_TIMEOUT, (signal) =>
      client.callTool({ name, arguments: values }, { signal, headers, toolDefinition }).catch(rethrow),
    );
    if (result.isError) throw new RouseError("tool_failed", textOf(result));
    emitCompleted(turn, skill, name);
    return textOf(result);
  };
  return { description: description || name, input, readOnly: annotations.readOnlyHint, run: call };
}

function textOf({ content = [], structuredContent }: CallToolResult): string {
  const texts = content.map(blockText);
  // A server's text is what it means a model to read, and most often repeats the structured result.
  const hasText = content.some((block) => block.type === "text" && block.text.trim());
  if (!hasText && structuredContent !== undefined) texts.push(JSON.stringify(structuredContent));
  return clip(texts.join("\n"), MAX_RESULT);
}

function blockText(block: ContentBlock): string {
  if (block.type === "text") return block.text;
  if (block.type === "resource_link") return [block.title ?? block.name, block.uri, block.description].join(" ").trim();
  if (block.type !== "resource") return `[${block.type} left out]`;
  return "text" in block.resource ? block.resource.text : `[${block.resource.uri} left out]`;
}
