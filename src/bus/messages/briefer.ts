import type { Config } from "../../config/load.ts";
import { countThatFits, excerptsOf } from "../../events/excerpts.ts";
import { matchesPattern } from "../../events/names.ts";
import { groupBy } from "../../lib/groups.ts";
import { clip, concat, type MarkedText, own } from "../../lib/text.ts";
import { nameOf } from "../../texts/names.ts";
import type { BriefingQuery } from "../../types/objects.ts";
import { isTriggerKey } from "../../types/trigger.ts";
import type { BriefedMessage, Coverage } from "./coverage.ts";
import type { MessageIndex } from "./index.ts";

/** For the lines above the messages. */
const HEADING_ROOM = 800;

/** Writes what `include` adds to a job's message. */
export function brief(config: Config, index: MessageIndex, coverage: Coverage, query: BriefingQuery): MarkedText {
  const { trigger: job, sessionId, messageId, include, room } = query;
  const isIncluded = (trigger: string): boolean =>
    trigger !== job && isTriggerKey(trigger) && include.some((pattern) => matchesPattern(pattern, trigger));
  const claimed = coverage.claim(job, { sessionId, messageId }, isIncluded);
  const { kept, leftOut } = pickRoundRobin(claimed, countThatFits(room - HEADING_ROOM));
  const messages = kept.flatMap((message) => index.get(message.sessionId, message.messageId)?.summary ?? []);
  return concat([
    own(headingOf(claimed.length, leftOut)),
    excerptsOf(messages, room - HEADING_ROOM, config.timezone, nameOf),
  ]);
}

/** Picks round-robin by trigger, newest first, so a noisy trigger cannot crowd out the rest. Keeps the order. */
function pickRoundRobin(
  messages: BriefedMessage[],
  limit: number,
): { kept: BriefedMessage[]; leftOut: BriefedMessage[] } {
  const ranked = [...groupBy(messages, ({ trigger }) => trigger).values()]
    .flatMap((group) => group.map((message, index) => ({ message, age: group.length - index })))
    .sort((a, b) => a.age - b.age);
  const chosen = new Set(ranked.slice(0, limit).map(({ message }) => message));
  return { kept: messages.filter((each) => chosen.has(each)), leftOut: messages.filter((each) => !chosen.has(each)) };
}

function headingOf(count: number, leftOut: BriefedMessage[]): string {
  if (count === 0) return "No messages have come since the last run.";
  const heading = `${count === 1 ? "1 message has" : `${count} messages have`} come since the last run.`;
  if (leftOut.length === 0) return heading;
  const counts = [...groupBy(leftOut, ({ trigger }) => trigger)].map(
    ([key, { length }]) => `${length} from ${nameOf(key)}`,
  );
  return `${heading} ${leftOut.length} did not fit and are left out: ${clip(counts.join(", "), HEADING_ROOM - 200)}.`;
}
