import { readFile } from "../../agents/reading/read.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import { backoffMs } from "../../durable/retry.ts";
import { RouseError } from "../../lib/errors.ts";
import { notShown } from "../../lib/file-notes.ts";
import { concat, cut, MAX_TEXT, type MarkedText, own, slice } from "../../lib/text.ts";
import { MINUTE } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { lostLetters, notTranscribed } from "../../texts/files.ts";
import { isFromChat } from "../../types/chat.ts";
import type { FileRef } from "../../types/file.ts";
import type { SessionContext } from "../context.ts";
import { awaitsTurn, type StoredMessage, textOf } from "../store/record.ts";

// Voice notes and text files become part of their message's text before the turn. So any agent gets them, later turns
// have them in their history, and a retry does not transcribe them again.

/** A download with its redirects, and the transcription. */
const REQUESTS = 5;
const TIMEOUT = 2 * MINUTE;
const MAX_ATTEMPTS = 3;
/** How far past the next message to look, for those that may share its turn. */
const LOOK_AHEAD = 50;
/** The characters that each file gets even if its message is full. */
const LEAST_ROOM = 200;
const HAS_UNREAD = "EXISTS (SELECT 1 FROM json_each(envelope, '$.handling.files') WHERE value ->> 'readAs' NOT NULL)";
/** How many messages back to look for a file that was already read. */
const LOOK_BACK = 200;
const HAS_READ = "EXISTS (SELECT 1 FROM json_each(progress, '$.run.read') WHERE value ->> 'ref' = ?)";

/** Reads one file of the next message, or of one that waits behind it. */
export function readingWork(context: SessionContext, next: StoredMessage): Work | undefined {
  if (!isFromChat(next)) return undefined;
  const condition = `lane = ? AND seq BETWEEN ? AND ? AND ${HAS_UNREAD} ORDER BY seq LIMIT 1`;
  const [stored] = context.inbox.select(condition, next.line, next.seq, next.seq + LOOK_AHEAD);
  if (!stored) return undefined;
  const due = stored.progress.run.reading?.due ?? 0;
  return { lane: "reading", due, requests: REQUESTS, run: () => readNext(context, stored) };
}

async function readNext(context: SessionContext, stored: StoredMessage): Promise<void> {
  const { app, inbox, store } = context;
  const unread = stored.handling.files?.filter(({ readAs }) => readAs) ?? [];
  const [file] = unread;
  if (!file) return;
  const room = Math.max(Math.floor((MAX_TEXT - stored.message.text.length) / unread.length) - LEAST_ROOM, LEAST_ROOM);
  const known = readBefore(context, stored, file);
  if (known) return store.transaction(() => addText(context, stored, file, cut(known, room + LEAST_ROOM)));

  // Counted first, so that a file that crashes the object cannot do so for ever.
  const attempts = (stored.progress.run.reading?.attempts ?? 0) + 1;
  stored.progress.run.reading = { attempts, due: 0 };
  inbox.saveProgress(stored);

  const result =
    attempts > MAX_ATTEMPTS
      ? new RouseError("interrupted", "Rouse restarted each time it tried")
      : await withTimeout(TIMEOUT, (signal) => readFile(app, file, room, signal)).catch(RouseError.from);

  const latest = inbox.get(stored.message.id);
  if (!latest) return;
  const isRetried = result instanceof RouseError && mayPass(result) && attempts < MAX_ATTEMPTS;
  store.transaction(() => {
    latest.progress.run.reading = isRetried ? { attempts, due: Date.now() + backoffMs(attempts, result) } : undefined;
    inbox.saveProgress(latest);
    if (!isRetried) finish(context, latest, file, result);
  });
}

/** The chat waits meanwhile, so a long wait is not worth it. */
const mayPass = ({ code, details: { kind = "failed", retryAfterMs = 0 } }: RouseError): boolean =>
  (kind === "unavailable" || kind === "failed") && code !== "timeout" && retryAfterMs <= MINUTE / 2;

/** Each reply to a post brings the post's files again, and a recording is paid for only once. */
function readBefore(
  { inbox }: SessionContext,
  { seq, handling }: StoredMessage,
  file: FileRef,
): MarkedText | undefined {
  if (!handling.quoted) return undefined;
  const [earlier] = inbox.select(
    `seq BETWEEN ? AND ? AND ${HAS_READ} ORDER BY seq DESC LIMIT 1`,
    seq - LOOK_BACK,
    seq,
    file.ref,
  );
  const place = earlier?.progress.run.read?.find(({ ref }) => ref === file.ref);
  return earlier && place && slice(textOf(earlier), place.from, place.to);
}

function finish(context: SessionContext, stored: StoredMessage, file: FileRef, result: MarkedText | RouseError): void {
  const isSpeech = file.readAs !== "text";
  const tell = (text: string): void => void (awaitsTurn(stored) && context.notices.post(stored, text));
  if (result instanceof RouseError) {
    const reason = result.code === "timeout" ? "it took too long" : result.message;
    if (isSpeech) tell(notTranscribed(reason));
    append(context, stored, file, notShown(reason, file.name, isSpeech ? "the recording" : "the file"));
  } else {
    if (!isSpeech && result.text.includes("\ufffd")) tell(lostLetters(file.name));
    addText(context, stored, file, result);
  }
}

function addText(context: SessionContext, stored: StoredMessage, file: FileRef, text: MarkedText): void {
  append(context, stored, file, text);
  // The sender's own voice is outside text for whoever answers it.
  if (file.readAs === "voice") return;
  const { run } = stored.progress;
  const to = stored.message.text.length;
  run.read = [...(run.read ?? []), { ref: file.ref, from: to - text.text.length, to }];
  context.inbox.saveProgress(stored);
}

/** Puts words in the place of the file. */
function append({ inbox, feed }: SessionContext, stored: StoredMessage, file: FileRef, words: MarkedText): void {
  const rest = stored.handling.files?.filter(({ ref }) => ref !== file.ref) ?? [];
  stored.handling.files = rest.length > 0 ? rest : undefined;
  inbox.replaceText(stored, concat([textOf(stored), own("\n\n"), words]));
  feed.noteChange(stored.seq);
}
