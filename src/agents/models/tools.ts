import { RouseError } from "../../lib/errors.ts";
import { clip, concat, foreign, own } from "../../lib/text.ts";
import { MINUTE } from "../../lib/time.ts";
import { MAX_RESULT } from "../../skills/results.ts";
import type { Turn } from "../../types/agent.ts";
import type { Tool } from "../../types/skill.ts";
import type { Call, CallResult, Step } from "../../types/step.ts";

export interface Tools {
  tools: Record<string, Tool>;
  /** The skills that could not be opened. */
  missing: string[];
  redact(text: string): string;
}

/** In characters of JSON. No one could check more. */
const MAX_APPROVED_INPUT = 100_000;
/** In minutes. */
const NOTED_DELAY = 30;
/** After these the work may have been done: a gateway's 504 says nothing of that, nor does an unforeseen error. */
const UNCERTAIN =
  /^(timeout|no_connection|broken_answer|answer_too_large|http_(408|[5-9]\d\d)|mcp_failed|storage_unavailable|outcome_unknown|internal)$/;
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
  const [place, step] = [steps.length - 1, steps.at(-1)];
  if (!step) return [];
  const open = [...step.calls.entries()].filter(([, { result }]) => !result);
  const asks: number[] = [];
  // Calls that run together are stored together, which spares rows.
  const settle = async (entries: [number, Call][]): Promise<void> => {
    const outcomes = await Promise.all(
      entries.map(([index, call]) => resultOf(turn, tools, call, () => turn.steps.start(place, index))),
    );
    const results = new Map<number, CallResult>();
    for (const [at, [index, { name }]] of entries.entries()) {
      const result = outcomes[at];
      if (!result) {
        asks.push(index);
        continue;
      }
      const error = result.isError ? clip(result.text.text.replace(FAILED, ""), 500) : undefined;
      turn.note({ toolCall: { name: clip(name, 64), error } });
      results.set(index, withDelay(result, step));
    }
    if (results.size > 0) turn.steps.finish(place, results);
  };
  const writes = open.filter(([, call]) => isWrite(tools.tools, call));
  const write = async (): Promise<void> => {
    for (const entry of writes) await settle([entry]);
  };
  const reading = settle(open.filter((entry) => !writes.includes(entry)));
  const failure = (await Promise.allSettled([reading, write()])).find(({ status }) => status === "rejected");
  if (failure?.status === "rejected") throw failure.reason;
  turn.signal.throwIfAborted();
  return asks;
}

/** The model's instructions keep the time at which the turn began, and an approval can take days. */
function withDelay(result: CallResult, { at }: Step): CallResult {
  const minutes = Math.round((Date.now() - Date.parse(at)) / MINUTE);
  if (minutes < NOTED_DELAY) return result;
  const delay = `\n${Math.floor(minutes / 60)} h ${minutes % 60} min have passed since you made this call.`;
  return { ...result, text: concat([result.text, own(delay)]) };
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
  const tool = toolFor(tools, call);
  const marked = tool?.trusted ? own : foreign;
  const notice = (text: string): CallResult => ({ text: own(text), isError: true });
  const failure = (cause: string, advice = ""): CallResult => ({
    text: concat([own(FAILED), marked(clip(redact(cause), MAX_RESULT)), own(advice && `\n${advice}`)]),
    isError: true,
  });
  if (startedAt) return notice(`This call was cut off. ${UNKNOWN}`);
  if (outcome === "denied")
    return notice(`Your owner denied this call, so it did not run.${reason ? ` Their reason: ${reason}` : ""}`);
  if (outcome === "expired")
    return notice("This call expired: your owner did not answer in three days, so it did not run.");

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
    return { text: marked(clip(redact(text), MAX_RESULT)), isError: false };
  } catch (thrown) {
    // The next attempt reads again, or finds the write cut off.
    turn.signal.throwIfAborted();
    const { code, message } = RouseError.from(thrown);
    return failure(message, !tool.readOnly && UNCERTAIN.test(code) ? UNKNOWN : "");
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
