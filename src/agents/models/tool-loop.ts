import { generateText, jsonSchema, type LanguageModel, type ModelMessage, stepCountIs, type ToolSet, tool } from "ai";
import { RouseError } from "../../lib/errors.ts";
import { clip, foreign } from "../../lib/text.ts";
import { MAX_RESULT } from "../../skills/results.ts";
import type { Turn } from "../../types/agent.ts";
import type { Tool } from "../../types/skill.ts";
import { fence } from "../prompt.ts";

export interface Conversation {
  model: LanguageModel;
  system: string;
  /** Shown before the message, and not kept in the history. */
  context: string;
  tools: Record<string, Tool>;
  toolSteps: number;
  redact(text: string): string;
}

/** Asks the model, runs the tools that it calls, and returns its last words. */
export async function converse(turn: Turn, conversation: Conversation): Promise<string> {
  const { model, system, context, toolSteps } = conversation;
  const { text, finishReason, toolCalls } = await generateText({
    model,
    system,
    messages: messagesOf(turn, context),
    tools: toolSet(turn, conversation),
    maxRetries: 0,
    abortSignal: turn.signal,
    stopWhen: stepCountIs(toolSteps + 1),
    prepareStep: ({ stepNumber }) => (stepNumber === toolSteps ? { activeTools: [] } : undefined),
    onStepFinish({ usage, toolCalls }) {
      turn.note({ tokens: usage.totalTokens ?? 0 });
      for (const { invalid, toolName, error } of toolCalls) {
        if (invalid)
          turn.note({ toolCall: { name: clip(toolName, 64), error: clip(RouseError.from(error).message, 500) } });
      }
    },
  });
  // An empty reply means "nothing to report", so a model that was stopped short must not pass for one.
  if (!text.trim() && (toolCalls.length || ["length", "content-filter", "error"].includes(finishReason))) {
    const cause = toolCalls.length ? `it still called tools after ${toolSteps} tool steps` : finishReason;
    const kind = finishReason === "error" ? "failed" : "refused";
    throw new RouseError("no_reply", `the model stopped without a reply: ${cause}`, { kind });
  }
  return text;
}

function messagesOf(turn: Turn, context: string): ModelMessage[] {
  // Some APIs refuse an empty message, and some chat templates two in a row from one side.
  const earlier = turn.history().flatMap(({ prompt, reply }): ModelMessage[] => [
    { role: "user", content: fence(prompt).trim() || "(empty)" },
    { role: "assistant", content: fence(reply).trim() || "[SILENT]" },
  ]);
  const content = [context, fence(turn.prompt)].filter(Boolean).join("\n\n");
  return [...earlier, { role: "user", content: content || "(empty)" }];
}

function toolSet(turn: Turn, { tools, redact }: Conversation): ToolSet {
  const shown = (text: string): string => fence(foreign(clip(redact(text), MAX_RESULT))) || "(empty)";
  const wrap = (name: string, skillTool: Tool): ToolSet[string] =>
    tool({
      description: skillTool.description,
      inputSchema: jsonSchema(skillTool.input),
      async execute(input: unknown): Promise<string> {
        try {
          const result = await skillTool.run(input);
          turn.note({ toolCall: { name } });
          return shown(typeof result === "string" ? result : JSON.stringify(result ?? null));
        } catch (thrown) {
          const { message } = RouseError.from(thrown);
          turn.note({ toolCall: { name, error: clip(redact(message), 500) } });
          throw new Error(`The tool failed: ${shown(message)}`);
        }
      },
    });
  return Object.fromEntries(Object.entries(tools).map(([name, skillTool]) => [name, wrap(name, skillTool)]));
}
