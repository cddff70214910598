import { RouseError } from "../../lib/errors.ts";
import { hasOutside } from "../../lib/text.ts";
import type { Turn } from "../../types/agent.ts";
import { isRevision } from "../../types/decision.ts";
import type { Prompt, Step } from "../../types/step.ts";
import { blamingParameters } from "../failures.ts";
import { AskAgain, callModel } from "./call.ts";
import { fewerFiles, mayBeForFiles } from "./files.ts";
import { type ModelResponse, replyOf } from "./response.ts";
import { isWrite, runCalls, type Tools } from "./tools.ts";
import { lastPrompt, markOf, newPrompt, requestFor, type Setting } from "./transcript.ts";

export interface Conversation extends Omit<Setting, "tools">, Tools {
  toolSteps: number;
  /** The most requests to the model in this attempt, refused ones included. */
  requests: number;
}

/** The step limit stops a model that loops. It must not stop an owner who asks for one more change. */
const isCounted = ({ calls }: Step): boolean => !calls.some(({ approval }) => isRevision(approval?.decision));

/** Resumes from the turn's last step: runs tool calls and calls the model until it gives its final reply. */
export async function converse(turn: Turn, conversation: Conversation): Promise<string> {
  const { provider, tools } = conversation;
  let stored = lastPrompt(turn, conversation, turn.steps.all());
  let prompt = stored ?? newPrompt(turn, conversation, turn.steps.all());
  for (let left = conversation.requests - 1; ; left--) {
    await runCalls(turn, conversation);
    await turn.beforeModelCall();

    const steps = turn.steps.all();
    if (steps.at(-1)?.calls.some(({ result }) => result && hasOutside(result.text))) turn.noteOutsideText();
    const mustAnswer = left <= 0 || steps.filter(isCounted).length >= conversation.toolSteps;
    const request = { ...requestFor(conversation, prompt, steps, mustAnswer), abortSignal: turn.signal };
    if (prompt !== stored) turn.note({ told: prompt });
    const ask = async (): Promise<ModelResponse> => {
      const response = await callModel(provider, request, (used) => turn.note(used));
      // A filter that stops the reply may have objected to a file.
      if (prompt.files && response.cutBy === "content filter" && !response.text)
        throw new RouseError("content_refused", "the model's content filter stopped its reply", { kind: "refused" });
      return response;
    };
    const response = await ask().catch((thrown) => {
      const error = RouseError.from(thrown);
      const retry = promptForRetry(turn, conversation, prompt, error);
      if (!retry) throw blamingParameters(error, provider.parameters);
      prompt = retry;
      // No requests are left. The next attempt benefits from what was learnt.
      if (left <= 0) throw new RouseError(error.code, error.message, { kind: "failed" });
    });
    if (!response) continue;
    if (mustAnswer || response.calls.length === 0) return finalReply(turn, response, steps);

    const { message, text, calls } = response;
    const step = { provider: markOf(provider), content: message.content, text, calls };
    turn.steps.add(
      prompt === stored ? step : { ...step, told: prompt },
      calls.some((call) => isWrite(tools, call)),
    );
    stored = prompt;
  }
}

/** A prompt to retry with after the model refused this one, if there is any. */
function promptForRetry(turn: Turn, conversation: Conversation, prompt: Prompt, error: RouseError): Prompt | undefined {
  if (error instanceof AskAgain) return prompt;
  const steps = turn.steps.all();
  const afresh = (files: number[]): Prompt => ({
    ...newPrompt(turn, conversation, steps, files),
    retells: prompt.retells,
  });
  if (prompt.files && mayBeForFiles(error, turn)) return afresh(fewerFiles(conversation.files, prompt.files));
  if (error.code === "too_long" && conversation.sources) {
    conversation.sources = "";
    return afresh([]);
  }
  if (error.code === "too_long" && turn.shortenHistory()) return afresh([]);
  const hasOthers = steps.some(({ provider }) => provider !== markOf(conversation.provider));
  return error.code === "http_400" && hasOthers && !prompt.retells ? { ...prompt, retells: true } : undefined;
}

function finalReply(turn: Turn, response: ModelResponse, steps: Step[]): string {
  // A model that wrote text alongside its calls often has nothing to add.
  const asides = steps.flatMap(({ text }) => text || []).join("\n\n");
  const reply = replyOf({ ...response, text: response.text || asides });
  if (response.calls.length && !response.text) {
    const cause = `the model stopped without a reply: it still called tools after ${steps.length} tool steps`;
    if (!reply) throw new RouseError("no_reply", cause, { kind: "refused" });
    return `${reply}… [cut: the model ran out of tool steps]`;
  }
  // An empty reply means "nothing to report", which is no answer to someone who asked.
  if (!reply && turn.handling.trigger === "owner") throw new RouseError("no_reply", "the model's reply was empty");
  return reply;
}
