import { clip, concat, foreign, type MarkedText, own } from "../../lib/text.ts";
import type { Call } from "../../types/step.ts";
import type { SessionContext } from "../context.ts";
import type { StoredMessage } from "../store/record.ts";

const MAX_INPUT = 1000;
const MAX_REASON = 500;
const MAX_CALLS = 20;

/**
 * What a later turn must know that a turn's reply may not say: each request and its decision and, if there is no reply,
 * each write. Without it, a model would ask or write a second time. Only `withReasons` has the owner's words.
 */
export function summaryOfCalls({ steps }: SessionContext, stored: StoredMessage, withReasons: boolean): MarkedText {
  const { turn, reply } = stored.progress;
  const calls = turn.steps?.writer ? steps.of(stored.message.id).flatMap(({ calls }) => calls) : [];
  const mark = turn.hasOutside ? foreign : own;
  const lines = [
    ...calls
      .filter(({ approval, startedAt }) => approval || (startedAt && !reply))
      .map((call) => [
        own(`${call.name} `),
        mark(clip(JSON.stringify(call.input), MAX_INPUT)),
        own(` ${fateOf(call, withReasons)}`),
      ]),
    ...Object.entries(reply ? {} : (turn.writes ?? {})).map(([name, { isUnderWay }]) => [
      mark(name),
      own(isUnderWay ? " may have run" : " ran"),
    ]),
  ].slice(-MAX_CALLS);
  if (lines.length > 0 && stored.endedAt !== null && !reply) lines.push([own("the turn then ended without a reply")]);
  return concat(lines.flatMap((pieces) => [own("[Record: "), ...pieces, own("]\n")]));
}

function fateOf({ approval, startedAt, result }: Call, withReasons: boolean): string {
  const ending = !result ? "may have run" : result.isError ? "ran, and gave an error" : "ran";
  if (!approval) return ending;
  const { outcome, reason } = approval.decision ?? {};
  if (!outcome) return "waits for your owner's approval, so do not ask again";
  if (outcome === "approved") return `was approved, and ${startedAt ? ending : "has not run"}`;
  const said = outcome === "denied" && withReasons && reason ? `. Your owner wrote: ${clip(reason, MAX_REASON)}` : "";
  return `${outcome === "expired" ? "expired" : `was ${outcome}`}, and did not run${said}`;
}
