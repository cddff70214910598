import type { LanguageModelV3CallOptions, LanguageModelV3Content, LanguageModelV3Message } from "@ai-sdk/provider";
import { jsonIn } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { valueAt } from "../../lib/paths.ts";
import type { Call } from "../../types/step.ts";
import type { ModelAnswer } from "./answer.ts";
import { beforeRawCall } from "./raw-calls.ts";
import { withoutThoughts } from "./thoughts.ts";
import type { Wire } from "./wire.ts";

type AssistantMessage = Extract<LanguageModelV3Message, { role: "assistant" }>;
type Limit = "length" | "content filter";

export interface ModelResponse {
  /** As it goes back to the model, with its reasoning and signatures. */
  message: AssistantMessage;
  /** What may be posted. */
  text: string;
  calls: Call[];
  cutBy?: Limit;
}

/** Servers' words for a normal stop that their package does not know. */
const STOPS = ["eos", "eos_token", "end_turn", "stop_sequence"];

/** Stands for a call that the model wrote as text at the last step, where no call is run. */
const RAW_CALL: Call = { id: "raw", name: "raw" };

/** Throws unless the model stopped by itself or at a limit. */
export function responseIn(
  answer: ModelAnswer,
  { tools, toolChoice }: LanguageModelV3CallOptions,
  wire: Wire,
): ModelResponse {
  const { content, finishReason, error } = answer;
  const { isComplete, outputLimit } = wire;
  const { unified, raw } = finishReason ?? {};
  const { text: written, isUnfinished } = withoutThoughts(
    content.map((part) => (part.type === "text" ? part.text : "")).join(""),
  );
  const text = tools ? beforeRawCall(written) : written;
  const parts = content.flatMap(partsOf);
  const calls = parts.flatMap(({ call }) => call ?? []);
  const message: AssistantMessage = { role: "assistant", content: parts.map(({ part }) => part) };

  if (!text && isContextFull(answer, outputLimit)) {
    throw new RouseError("too_long", "the model stopped without a reply: length, as when its context is full", {
      kind: "refused",
      fix: "give the model a larger context or output limit, or send less text",
    });
  }
  // A call that was cut off may lack half of its input, so none is run.
  if (unified === "length") return { message, text, calls: [], cutBy: "length" };
  if (unified === "content-filter" || raw === "content_filter") {
    return { message, text, calls: [], cutBy: "content filter" };
  }
  if (text !== written && calls.length === 0) {
    if (toolChoice?.type !== "none") {
      throw new RouseError("raw_tool_call", "the model wrote a tool call as text, which its server did not parse", {
        fix: "check that the server has a tool parser or chat template for this model",
      });
    }
    calls.push(RAW_CALL);
  }
  if ((isUnfinished || unified === "tool-calls") && !text && calls.length === 0 && !error) {
    throw new RouseError("unfinished", "the model stopped before its reply");
  }
  const isStop = unified === "stop" || unified === "tool-calls" || STOPS.includes(raw ?? "");
  // OpenRouter's package makes up a reason for a stream that ends after a call.
  if (isStop && (raw || isComplete) && raw !== "pause_turn" && !error) return { message, text, calls };
  // Some servers never give a finish reason. Accept a complete response from them, unless it is empty.
  if (!raw && isComplete && (text || calls.length) && lacksOnlyReason(error)) return { message, text, calls };

  if (!lacksOnlyReason(error)) throw unreadable(error);
  throw new RouseError("unfinished", raw ? `the model stopped with "${raw}"` : "the model's answer ended unfinished");
}

/** Most servers say "length" both for a full context and for the output limit. */
function isContextFull({ finishReason, usage }: ModelAnswer, outputLimit?: number): boolean {
  if (finishReason?.raw === "model_context_window_exceeded") return true;
  // With no limit in the request, the prompt is blamed only if it took a third of the room or more.
  const limit = outputLimit ?? 2 * (usage?.inputTokens.total ?? 0);
  return finishReason?.unified === "length" && (usage?.outputTokens.total ?? 0) < limit;
}

const messageOf = (error: unknown): string => String(valueAt(error, ["message"]) ?? error);

const lacksOnlyReason = (error: unknown): boolean => !error || messageOf(error).includes("without a finish reason");

/** A package's complaint may quote the whole answer, reasoning included, so only its opening is kept. */
export const unreadable = (error: unknown): RouseError =>
  new RouseError("bad_answer", `the model's answer cannot be read: ${messageOf(error).split(/[:\n]/, 1)[0]}`);

function partsOf(content: LanguageModelV3Content): { part: AssistantMessage["content"][number]; call?: Call }[] {
  const providerOptions = content.providerMetadata;
  if (content.type === "text" || content.type === "reasoning") {
    // APIs refuse blank text, but want a blank part back that carries a signature.
    const isBlank = !content.text.trim() && !providerOptions;
    return isBlank ? [] : [{ part: { type: content.type, text: content.text, providerOptions } }];
  }
  if (content.type !== "tool-call" || content.providerExecuted) return [];
  const id = content.toolCallId || `call_${crypto.randomUUID().slice(0, 8)}`;
  const parsed = jsonIn(content.input.trim() || "{}");
  const input = typeof parsed === "object" && !Array.isArray(parsed) ? (parsed ?? {}) : undefined;
  const { toolName } = content;
  const part = { type: "tool-call", toolCallId: id, toolName, input: input ?? {}, providerOptions } as const;
  return [{ part, call: { id, name: toolName, input } }];
}

/** Its text as the reply, marked if it is not whole. */
export function replyOf({ text, cutBy }: ModelResponse): string {
  if (!cutBy) return text;
  if (text) return `${text}… [cut by the model's ${cutBy === "length" ? "length limit" : cutBy}]`;
  throw new RouseError("no_reply", `the model stopped without a reply: ${cutBy}`, {
    kind: "refused",
    fix: cutBy === "length" ? "raise the output limit in the agent's parameters" : undefined,
  });
}
