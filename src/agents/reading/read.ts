import type { Transcription } from "../../config/transcription.ts";
import { fromBase64 } from "../../lib/bytes.ts";
import { decodeDocument } from "../../lib/content.ts";
import { RouseError } from "../../lib/errors.ts";
import { note } from "../../lib/file-notes.ts";
import { clip, concat, cut, foreign, type MarkedText, own } from "../../lib/text.ts";
import type { App } from "../../types/app.ts";
import type { FileRef } from "../../types/file.ts";
import { downloadFile, MAX_BYTES, reasonFor } from "../models/file-download.ts";
import { withMemoryForFiles } from "../models/file-memory.ts";

/** In characters, of one text file. */
const MAX_CONTENT = 50_000;
const MAX_CAUSE = 200;

/**
 * A voice note, a recording or a text file as text under a heading, in about `room` characters. An error's message
 * says why it cannot be read, and follows "since".
 */
export async function readFile(app: App, file: FileRef, room: number, signal: AbortSignal): Promise<MarkedText> {
  if (file.readAs === "text")
    return withBytes(app, file, signal, (bytes) => contentOf(file, bytes, Math.min(room, MAX_CONTENT)));
  const words = await wordsIn(app, file, signal);
  return file.readAs === "voice"
    ? headed(note("Its transcript"), cut(own(words), room))
    : headed(note("The transcript of the recording", file.name), cut(foreign(words), room));
}

/** What is said in a voice note or a recording. */
export async function wordsIn(app: App, file: FileRef, signal: AbortSignal): Promise<string> {
  const setting = transcriptionOf(app);
  return withBytes(app, file, signal, (audio) => transcriptOf(app, setting, audio, signal));
}

const withBytes = <Result>(
  app: App,
  file: FileRef,
  signal: AbortSignal,
  read: (bytes: Uint8Array) => Promise<Result>,
): Promise<Result> =>
  withMemoryForFiles({ files: () => [file], signal }, async () => read(await bytesOf(app, file, signal)));

const headed = (heading: MarkedText, text: MarkedText): MarkedText => concat([heading, own("\n"), text]);

const unreadable = (reason: string): RouseError => new RouseError("unreadable", reason, { kind: "refused" });

async function bytesOf(app: App, file: FileRef, signal: AbortSignal): Promise<Uint8Array> {
  const tooLarge = unreadable("it is larger than 10 MB");
  if ((file.size ?? 0) > MAX_BYTES) throw tooLarge;
  if (file.size === 0) throw unreadable("it is empty");
  try {
    return fromBase64(await downloadFile(app, file, { fetch, signal, maxBytes: MAX_BYTES }));
  } catch (thrown) {
    const error = RouseError.from(thrown);
    throw error.code === "answer_too_large" ? tooLarge : new RouseError(error.code, reasonFor(error), error.details);
  }
}

async function contentOf({ name, mediaType = "" }: FileRef, bytes: Uint8Array, room: number): Promise<MarkedText> {
  const decoded = await decodeDocument(bytes, new Headers({ "content-type": encodeURI(mediaType) }));
  if (decoded.includes("\0")) throw unreadable("it is not text, or was not saved as UTF-8");
  if (!decoded.trim()) throw unreadable("it is empty");
  const text = decoded.replace(/\r\n?/g, "\n");
  const shown = cut(foreign(text), room);
  const heading = [
    text.length > room
      ? `Only the first ${room} of the ${text.length} characters of the file`
      : "The content of the file",
    shown.text.includes("\ufffd") ? ", with \ufffd for letters that are lost because it was not saved as UTF-8" : "",
  ];
  return headed(note(heading.join(""), name), shown);
}

function transcriptionOf({ config: { transcription } }: App): Transcription {
  if (!transcription) throw unreadable('the config has no "transcription" service');
  if (transcription.off) throw unreadable(`transcription is off (${transcription.off.cause})`);
  return transcription;
}

async function transcriptOf(app: App, setting: Transcription, audio: Uint8Array, signal: AbortSignal): Promise<string> {
  const { speechIn } = await import("./transcribe.ts");
  const words = await speechIn(app, setting, audio, signal).catch((thrown: unknown) => {
    const { code, message, details } = RouseError.from(thrown);
    const cause = clip(app.config.redact(message), MAX_CAUSE);
    throw new RouseError(code, `the transcription service failed (${cause})`, details);
  });
  if (!words) throw unreadable("no speech was found in it");
  return words;
}
