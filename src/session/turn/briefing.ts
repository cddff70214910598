import { backoffMs } from "../../durable/retry.ts";
import { agendaFor } from "../../events/agenda.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip, concat, cut, foreign, MAX_TEXT, type MarkedText, own, shareOf } from "../../lib/text.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { SessionContext } from "../context.ts";
import { hasBegun } from "../store/progress.ts";
import { awaitsTurn, type StoredMessage, textOf } from "../store/record.ts";

// A briefing (a job's `include`) is fetched once before the turn, since an agent may cache an attempt's result.

const SEPARATOR = "\n\n";
export const LEAST_ROOM = 2000;
export const MAX_KEPT = 20_000;
const LEAST_ITEM = 40;
const TIMEOUT = 30 * SECOND;

export function withBriefing(stored: StoredMessage): MarkedText {
  const { briefing } = stored.progress.turn;
  return briefing ? concat([textOf(stored), own(SEPARATOR), briefing]) : textOf(stored);
}

export function briefingWork(context: SessionContext, stored: StoredMessage): (() => Promise<void>) | undefined {
  const { include } = stored.handling;
  return include && !stored.progress.turn.briefing ? () => gather(context, stored, include) : undefined;
}

/** Cuts each item of a briefing to an equal share, since a question may be about any of them. */
export function shortened(briefing: MarkedText, room = MAX_KEPT): MarkedText {
  const { text, outside } = briefing;
  if (text.length <= room) return briefing;
  const lengths = outside.map(([start, end]) => end - start);
  const headings = text.length - lengths.reduce((sum, length) => sum + length, 0);
  const share = Math.max(shareOf(lengths, room - headings), LEAST_ITEM);
  const pieces = outside.flatMap(([start, end], index) => [
    own(text.slice(outside[index - 1]?.[1] ?? 0, start)),
    foreign(clip(text.slice(start, end), share)),
  ]);
  return cut(concat([...pieces, own(text.slice(outside.at(-1)?.[1] ?? 0))]), room);
}

/** Drops a briefing that is too long, so that it is refetched at half the size. False if that cannot help. */
export function shortenBriefing({ progress: { run, turn } }: StoredMessage): boolean {
  const room = Math.floor((turn.briefing?.text.length ?? 0) / 2);
  if (room < LEAST_ROOM || hasBegun(turn)) return false;
  turn.briefing = undefined;
  run.briefingRoom = room;
  return true;
}

async function gather(
  context: SessionContext,
  { message, handling, progress }: StoredMessage,
  include: string[],
): Promise<void> {
  const { app, inbox, reporter, feed } = context;
  const room = progress.run.briefingRoom ?? MAX_TEXT - message.text.length - SEPARATOR.length;
  const query = { trigger: handling.trigger, sessionId: message.chatId, messageId: message.id, include };
  const answer = await withTimeout(TIMEOUT, async () => {
    // The bus has to know how the run before this one ended.
    await reporter.sendAll();
    const agenda = await agendaFor(app, include, Math.floor(room / 3), handling.timezone);
    return concat([await app.object("bus").brief({ ...query, room: room - agenda.text.length }), agenda]);
  }).catch(RouseError.from);

  const latest = inbox.get(message.id);
  if (!latest || !awaitsTurn(latest)) return;
  const { run, turn } = latest.progress;
  if (answer instanceof RouseError) {
    const failures = run.tries.failures + 1;
    run.tries = { ...run.tries, failures, due: Date.now() + backoffMs(failures) };
    latest.progress.error = `include: ${app.config.redact(answer.message)}`;
  } else {
    turn.briefing = answer;
    latest.progress.error = undefined;
  }
  inbox.saveProgress(latest);
  feed.noteChange(latest.seq);
}
