import type { LanguageModelV3Content, LanguageModelV3Message } from "@ai-sdk/provider";
import { jsonIn } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { valueAt } from "../../lib/paths.ts";
import type { Call } from "../../types/step.ts";
import type { ModelAnswer } from "./answer.ts";
import { withoutThoughts } from "./thoughts.ts";

type AssistantMessage = Extract<LanguageModelV3Message, { role: "assistant" }>;
type Limit = "length" | "content filter";

/** What the model said in one request. */
export interface Said {
  /** As it goes back to the model, with its reasoning and signatures. */
  message: AssistantMessage;
  /** What may be posted. */
  text: string;
  calls: Call[];
  cutBy?: Limit;
}

/** Servers' words for a normal stop that their package does not know. */
const STOPS = ["eos", "eos_token", "end_turn", "stop_sequence"];

/** Throws unless the model stopped by itself or at a limit. `isComplete`: the server marked the answer's end. */
export function saidIn({ content, finishReason, error }: ModelAnswer, isComplete: boolean): Said {
  const { unified, raw } = finishReason ?? {};
  const { text, isUnfinished } = withoutThoughts(
    content.map((part) => (part.type === "text" ? part.text : "")).join(""),
  );
  const parts = content.flatMap(partsOf);
  const calls = parts.flatMap(({ call }) => call ?? []);
  const message: AssistantMessage = { role: "assistant", content: parts.map(({ part }) => part) };

  if (raw === "model_context_window_exceeded" && !text) {
    throw new RouseError("too_long", "the model's context was full before it could reply", { kind: "refused" });
  }
  // A call that was cut off may lack half of its input, so none is run.
  if (unified === "length") return { message, text, calls: [], cutBy: "length" };
  if (unified === "content-filter" || raw === "content_filter") {
    return { message, text, calls: [], cutBy: "content filter" };
  }
  if ((isUnfinished || unified === "tool-calls") && !text && calls.length === 0 && !error) {
    throw new RouseError("unfinished", "the model stopped before its reply");
  }
  const isStop = unified === "stop" || unified === "tool-calls" || STOPS.includes(raw ?? "");
  // OpenRouter's package makes up a reason for a stream that ends after a call.
  if (isStop && (raw || isComplete) && raw !== "pause_turn" && !error) return { message, text, calls };
  // Some servers never give a reason. Their words count if they all came, but their silence does not.
  if (!raw && isComplete && (text || calls.length) && lacksOnlyReason(error)) return { message, text, calls };

  if (!lacksOnlyReason(error)) throw unreadable(error);
  throw new RouseError("unfinished", raw ? `the model stopped with "${raw}"` : "the model's answer ended unfinished");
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
export function replyOf({ text, cutBy }: Said): string {
  if (!cutBy) return text;
  if (text) return `${text}… [cut by the model's ${cutBy === "length" ? "length limit" : cutBy}]`;
  throw new RouseError("no_reply", `the model stopped without a reply: ${cutBy}`, {
    kind: "refused",
    fix: cutBy === "length" ? "raise the output limit in the agent's parameters" : undefined,
  });
}
