import { RouseError } from "../../lib/errors.ts";
import { clip, concat, foreign, own } from "../../lib/text.ts";
import { MAX_RESULT } from "../../skills/results.ts";
import type { Turn } from "../../types/agent.ts";
import type { Tool } from "../../types/skill.ts";
import type { Call, CallResult } from "../../types/step.ts";

export interface Tools {
  tools: Record<string, Tool>;
  /** The skills that could not be opened. */
  missing: string[];
  redact(text: string): string;
}

/** In characters of JSON. No one could check more. */
const MAX_APPROVED_INPUT = 100_000;
/** After these, the other side may have done the work. */
const UNCERTAIN = ["timeout", "no_connection", "broken_answer", "storage_unavailable", "outcome_unknown"];
const FAILED = "The tool failed: ";
const UNKNOWN = "Its outcome is unknown: it may have taken effect. Check before you call it again, or tell your owner.";

const toolFor = (tools: Tools["tools"], { name }: Call): Tool | undefined =>
  Object.hasOwn(tools, name) ? tools[name] : undefined;

export const isWrite = (tools: Tools["tools"], call: Call): boolean => {
  const tool = toolFor(tools, call);
  return tool !== undefined && !tool.readOnly;
};

/**
 * Gives each call of the last step its result, and returns those that need the owner's word first. Reads run side by
 * side, and writes one at a time in the model's order.
 */
export async function runCalls(turn: Turn, tools: Tools): Promise<number[]> {
  const steps = turn.steps.all();
  const place = steps.length - 1;
  const open = [...(steps[place]?.calls ?? []).entries()].filter(([, { result }]) => !result);
  const asks: number[] = [];
  const settle = async ([index, call]: [number, Call]): Promise<void> => {
    const result = await resultOf(turn, tools, call, () => turn.steps.start(place, index));
    if (!result) return void asks.push(index);
    const error = result.isError ? clip(result.text.text.replace(FAILED, ""), 500) : undefined;
    turn.note({ toolCall: { name: clip(call.name, 64), error } });
    turn.steps.finish(place, index, result);
  };
  const write = async (): Promise<void> => {
    for (const entry of open.filter(([, call]) => isWrite(tools.tools, call))) await settle(entry);
  };
  const reads = open.filter(([, call]) => !isWrite(tools.tools, call)).map(settle);
  const failure = (await Promise.allSettled([...reads, write()])).find(({ status }) => status === "rejected");
  if (failure?.status === "rejected") throw failure.reason;
  turn.signal.throwIfAborted();
  return asks;
}

/** A failure goes back to the model like a result. There is none while the call needs approval. */
async function resultOf(
  turn: Turn,
  { tools, missing, redact }: Tools,
  call: Call,
  start: () => void,
): Promise<CallResult | undefined> {
  const { name, input, approval, startedAt } = call;
  const { outcome, reason } = approval?.decision ?? {};
  const notice = (text: string): CallResult => ({ text: own(text), isError: true });
  const failure = (cause: string, advice = ""): CallResult => ({
    text: concat([own(FAILED), foreign(clip(redact(cause), MAX_RESULT)), own(advice && `\n${advice}`)]),
    isError: true,
  });
  if (startedAt) return notice(`This call was cut off. ${UNKNOWN}`);
  if (outcome === "denied")
    return notice(`Your owner denied this call, so it did not run.${reason ? ` Their reason: ${reason}` : ""}`);
  if (outcome === "expired")
    return notice("This call expired: your owner did not answer in three days, so it did not run.");

  const tool = toolFor(tools, call);
  // The owner's word is not to be spent on a skill that is down for a moment.
  if (!tool && outcome === "approved" && missing.length > 0)
    throw new RouseError("skill_missing", `${name} is approved, but the skill ${missing.join(", ")} cannot be opened`);
  if (!tool) return failure(`the model called an unavailable tool, ${clip(name, 64)}`);
  if (!input) return failure("the tool's input is not a JSON object");
  if ((tool.needsApproval || approval) && outcome !== "approved") {
    const mistake = mistakeIn(tool, input);
    return mistake === undefined ? undefined : failure(mistake);
  }

  if (!tool.readOnly) start();
  try {
    const result = await tool.run(input);
    const text = typeof result === "string" ? result : JSON.stringify(result ?? null);
    return { text: foreign(clip(redact(text), MAX_RESULT)), isError: false };
  } catch (thrown) {
    // The next attempt reads again, or finds the write cut off.
    turn.signal.throwIfAborted();
    const { code, message } = RouseError.from(thrown);
    return failure(message, !tool.readOnly && UNCERTAIN.includes(code) ? UNKNOWN : "");
  }
}

function mistakeIn(tool: Tool, input: object): string | undefined {
  if (JSON.stringify(input).length > MAX_APPROVED_INPUT)
    return `an input that needs approval is at most ${MAX_APPROVED_INPUT} characters`;
  try {
    tool.check?.(input);
  } catch (thrown) {
    return RouseError.from(thrown).message;
  }
}
