import type { LanguageModelV3ToolResultPart } from "@ai-sdk/provider";
import { RouseError } from "../../lib/errors.ts";
import { clip, foreign } from "../../lib/text.ts";
import { MAX_RESULT } from "../../skills/results.ts";
import type { Turn } from "../../types/agent.ts";
import type { Tool } from "../../types/skill.ts";
import { fence } from "../prompt.ts";
import type { Call } from "./step.ts";

export interface Tools {
  tools: Record<string, Tool>;
  redact(text: string): string;
}

/** Runs one of the model's calls. A failure goes back to the model like a result. `remark` is Rouse's own, after it. */
export async function runCall(
  turn: Turn,
  { tools, redact }: Tools,
  { id, name, input }: Call,
  remark: string,
): Promise<LanguageModelV3ToolResultPart> {
  const shown = (text: string): string => fence(foreign(clip(redact(text), MAX_RESULT))) || "(empty)";
  const resultOf = (type: "text" | "error-text", text: string): LanguageModelV3ToolResultPart => ({
    type: "tool-result",
    toolCallId: id,
    toolName: name,
    output: { type, value: text + remark },
  });
  try {
    const tool = Object.hasOwn(tools, name) ? tools[name] : undefined;
    if (!tool) throw new RouseError("no_such_tool", `the model called an unavailable tool, ${clip(name, 64)}`);
    if (!input) throw new RouseError("bad_input", "the tool's input is not a JSON object");
    const result = await tool.run(input);
    turn.note({ toolCall: { name } });
    return resultOf("text", shown(typeof result === "string" ? result : JSON.stringify(result ?? null)));
  } catch (thrown) {
    const { message } = RouseError.from(thrown);
    turn.note({ toolCall: { name: clip(name, 64), error: clip(redact(message), 500) } });
    return resultOf("error-text", `The tool failed: ${shown(message)}`);
  }
}
