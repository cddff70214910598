import type { JSONSchema7, LanguageModelV3CallOptions, LanguageModelV3Message } from "@ai-sdk/provider";
import { RouseError } from "../../lib/errors.ts";
import type { Turn } from "../../types/agent.ts";
import { blamingParameters } from "../failures.ts";
import { fence } from "../prompt.ts";
import { AskAgain, callModel } from "./call.ts";
import type { Provider } from "./provider.ts";
import { replyOf, type Step } from "./step.ts";
import { runCall, type Tools } from "./tools.ts";

export interface Conversation extends Tools {
  provider: Provider;
  system: string;
  /** Shown before the message, and not kept in the history. */
  context: string;
  toolSteps: number;
  /** The most requests to the model, refused ones included. */
  requests: number;
}

/** How far a turn has come. It is plain JSON. */
interface Progress {
  /** The history and the message. */
  opening: LanguageModelV3Message[];
  /** The model's steps, each followed by its tools' results. */
  messages: LanguageModelV3Message[];
  /** What the model wrote beside its calls, one for each step. */
  asides: string[];
  /** The history was shortened after the model had reasoned over it. */
  isRewritten: boolean;
}

/** For servers that ignore the request to call no tool. */
const ANSWER_NOW = "\n\nNo more tools can be called. Write your reply now.";

/** Asks the model, runs the tools that it calls, and returns its last words. */
export async function converse(turn: Turn, conversation: Conversation): Promise<string> {
  const { context } = conversation;
  const progress: Progress = { opening: openingOf(turn, context), messages: [], asides: [], isRewritten: false };
  let left = conversation.requests;
  const isLast = (): boolean => left <= 1 || progress.asides.length >= conversation.toolSteps;
  for (;;) {
    const mustAnswer = isLast();
    const request = requestFor(turn, conversation, progress, mustAnswer);
    left--;
    const step = await callModel(conversation.provider, request, (used) => turn.note(used)).catch((thrown) => {
      const error = RouseError.from(thrown);
      if (!mend(turn, context, progress, error)) throw blamingParameters(error, conversation.provider.parameters);
      // With no request to spare, the next attempt gains by what was mended.
      if (left === 0) throw new RouseError(error.code, error.message, { kind: "failed" });
    });
    if (!step) continue;
    if (mustAnswer || step.calls.length === 0) return lastWords(turn, step, progress);
    progress.asides.push(step.text);
    const remark = (index: number): string => (isLast() && index === step.calls.length - 1 ? ANSWER_NOW : "");
    const results = await Promise.all(step.calls.map((call, at) => runCall(turn, conversation, call, remark(at))));
    progress.messages.push(step.message, { role: "tool", content: results });
  }
}

/** Changes what the model refused, if that can be done. */
function mend(turn: Turn, context: string, progress: Progress, error: RouseError): boolean {
  if (error instanceof AskAgain) return true;
  if (error.code !== "too_long" || !turn.shortenHistory()) return false;
  progress.opening = openingOf(turn, context);
  progress.isRewritten = progress.messages.some(
    ({ role, content }) => role === "assistant" && content.some(({ type }) => type === "reasoning"),
  );
  return true;
}

function lastWords(turn: Turn, step: Step, { asides }: Progress): string {
  const earlier = asides.filter(Boolean).join("\n\n");
  // A model that answered beside a call often has nothing to add.
  const reply = replyOf({ ...step, text: step.text || earlier });
  if (step.calls.length && !step.text) {
    const cause = `the model stopped without a reply: it still called tools after ${asides.length} tool steps`;
    if (!reply) throw new RouseError("no_reply", cause, { kind: "refused" });
    return `${reply}… [cut: the model ran out of tool steps]`;
  }
  // An empty reply means "nothing to report", which is no answer to someone who asked.
  if (!reply && turn.handling.trigger === "owner") throw new RouseError("no_reply", "the model's reply was empty");
  return reply;
}

function requestFor(
  turn: Turn,
  { provider, system, tools }: Conversation,
  { opening, messages, isRewritten }: Progress,
  mustAnswer: boolean,
): LanguageModelV3CallOptions {
  const offered = Object.entries(tools).map(([name, { description, input }]) => ({
    type: "function" as const,
    name,
    description,
    inputSchema: input as JSONSchema7,
    strict: provider.strictTools,
  }));
  return {
    prompt: [{ role: "system", content: system }, ...opening, ...messages],
    // The last step still lists the tools, since Claude refuses a list that changes within a turn.
    ...(offered.length > 0 && { tools: offered, toolChoice: { type: mustAnswer ? "none" : "auto" } }),
    providerOptions: provider.options?.(isRewritten),
    abortSignal: turn.signal,
  };
}

function openingOf(turn: Turn, context: string): LanguageModelV3Message[] {
  const said = (role: "user" | "assistant", text: string): LanguageModelV3Message => ({
    role,
    content: [{ type: "text", text }],
  });
  // Some APIs refuse an empty message, and some chat templates two in a row from one side.
  const earlier = turn
    .history()
    .flatMap(({ prompt, reply }) => [
      said("user", fence(prompt).trim() || "(empty)"),
      said("assistant", fence(reply).trim() || "[SILENT]"),
    ]);
  return [...earlier, said("user", [context, fence(turn.prompt)].filter(Boolean).join("\n\n") || "(empty)")];
}
