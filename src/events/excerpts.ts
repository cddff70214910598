import { clip, concat, foreign, type MarkedText, own, shareOf } from "../lib/text.ts";
import { localTime } from "../lib/zone.ts";
import type { MessageSummary, Status } from "../types/message.ts";

/** Enough for a heading, a fence, and the starts of a text and a reply. */
const LEAST = 500;
/** For the fence and the labels. */
const OVERHEAD = 60;
const MAX_SESSION = 60;

const STATES: Record<Status, string> = {
  queued: "not answered yet",
  running: "not answered yet",
  asking: "waits for approval",
  replying: "reply not sent yet",
  done: "answered",
  silent: "nothing to report",
  skipped: "skipped",
  dead: "failed",
};

export const countThatFits = (room: number): number => Math.max(Math.floor(room / LEAST), 0);

/** Formats messages for a model. Up to `countThatFits` messages fit in `room` characters. `name` words a trigger's key. */
export function excerptsOf(
  messages: MessageSummary[],
  room: number,
  zone: string,
  name = (trigger: string): string => trigger,
): MarkedText {
  const entries = messages.map(({ timestamp, trigger, status, chatId, text, reply, error }) => ({
    heading: `\n\n${localTime(Date.parse(timestamp), zone)}, ${name(trigger)}, ${STATES[status]}:\n`,
    // A sender may have filled in the session's name.
    session: chatId === trigger ? "" : `Session: ${clip(chatId, MAX_SESSION)}\n`,
    text,
    label: reply ? "Reply" : "Error",
    // The relay's reply is the text itself.
    outcome: reply === text ? "" : reply || error || "",
  }));
  const fixed = entries.reduce((sum, { heading, session }) => sum + heading.length + session.length + OVERHEAD, 0);
  const share = shareOf(
    entries.flatMap(({ text, outcome }) => [text.length, outcome.length]),
    room - fixed,
  );
  return concat(
    entries.flatMap(({ heading, session, text, label, outcome }) => [
      own(heading),
      foreign(session + clip(text, share) + (outcome && `\n${label}: ${clip(outcome, share)}`)),
    ]),
  );
}
