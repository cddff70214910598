import { clip, concat, cut, foreign, type MarkedText, own } from "../../lib/text.ts";
import { MINUTE } from "../../lib/time.ts";
import { MAX_RESULT } from "../../skills/results.ts";
import type { Tool } from "../../types/skill.ts";
import type { Call, CallResult, Step } from "../../types/step.ts";

// The results that a model receives for its tool calls.

type Redact = (text: string) => string;

export const FAILED = "The tool failed: ";
export const UNKNOWN =
  "Its outcome is unknown: it may have taken effect. Check before you call it again, or tell your owner.";
export const REVOKED =
  "This call did not run: this turn has lost the tool since your owner was asked, as when the config changes. Tell them.";
const REPLIED = `Your owner denied this call by replying to its request, so it did not run. If they want a change, make \
the call again with only that change. If they agree, make the same call again and tell them to press Approve, since \
words never approve. Otherwise answer them.`;
/** In minutes. */
const NOTED_DELAY = 30;

export const notice = (text: string): CallResult => ({ text: own(text), isError: true });

/** For a call that was denied or has expired, and for the writes behind it. */
export function refusedResult({ approval }: Call): CallResult {
  const { outcome, reason, replyId, quoted } = approval?.decision ?? {};
  if (outcome === "expired")
    return notice("This call expired: your owner did not answer in three days, so it did not run.");
  if (outcome !== "denied")
    return notice("This call did not run, because an earlier call of this step was not approved.");
  if (replyId) {
    const quote = quoted ? [own("\nThey point at: "), foreign(quoted)] : [];
    return { text: concat([own(`${REPLIED}\nTheir reply: ${reason}`), ...quote]), isError: true };
  }
  const why = reason
    ? ` If they want a change, make the call again with only that change. Their reason: ${reason}`
    : "";
  return notice(`Your owner denied this call, so it did not run.${why}`);
}

export function failedResult(tool: Tool | undefined, cause: string, advice = ""): CallResult {
  const text = (tool?.trusted ? own : foreign)(clip(cause, MAX_RESULT));
  return { text: concat([own(FAILED), text, own(advice && `\n${advice}`)]), isError: true };
}

const isMarked = (value: unknown): value is MarkedText =>
  typeof Object(value).text === "string" && Array.isArray(Object(value).outside);

export function toolResult(tool: Tool, value: unknown, redact: Redact): CallResult {
  if (tool.trusted && isMarked(value)) return { text: cut(mapPieces(value, redact), MAX_RESULT), isError: false };
  const text = typeof value === "string" ? value : JSON.stringify(value ?? null);
  return { text: (tool.trusted ? own : foreign)(clip(redact(text), MAX_RESULT)), isError: false };
}

/** Changes each piece separately, so that the ranges of outside text stay correct. */
function mapPieces({ text, outside }: MarkedText, change: Redact): MarkedText {
  const edges = [0, ...outside.flat(), text.length];
  return concat(edges.slice(1).map((end, index) => (index % 2 ? foreign : own)(change(text.slice(edges[index], end)))));
}

/** The model was told the time as the turn began, and an approval can take days. */
export function withDelay(result: CallResult, { at }: Step): CallResult {
  const minutes = Math.round((Date.now() - Date.parse(at)) / MINUTE);
  if (minutes < NOTED_DELAY) return result;
  const delay = `\n${Math.floor(minutes / 60)} h ${minutes % 60} min have passed since you made this call.`;
  return { ...result, text: concat([result.text, own(delay)]) };
}
