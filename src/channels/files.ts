import { enclosed, unread } from "../lib/file-notes.ts";
import type { MarkedText } from "../lib/text.ts";
import { type FileInfo, mayBeReadable } from "../types/file.ts";
import type { ChatFile } from "./kind.ts";

/** A message's text, or a piece of it, and the files that Rouse can open. */
export interface Content {
  text: MarkedText;
  files: ChatFile[];
}

// Apps often give a wrong type: Windows calls a CSV file a spreadsheet, and a `.ts` file a video.
const TEXT_NAME = /\.(txt|[ct]sv|md|markdown|json[lc5]?|log|ya?ml|toml|ini|xml|ics|vcf|eml|srt|sql|sh|[jt]s|py)$/i;
const TEXT_TYPE = /^(text|message)\/|[/+-](json|ndjson|xml|yaml|toml|sql|sh|javascript)$/i;
const AUDIO_NAME = /\.(mp3|m4a|og[ga]|opus|wav|flac)$/i;
/** Such a file is tried as text, and its content decides. */
const UNKNOWN_TYPE = /^(\w+\/octet-stream)?$/i;

function readAsOf({ name = "", mediaType = "" }: FileInfo): FileInfo["readAs"] {
  if (TEXT_NAME.test(name) || TEXT_TYPE.test(mediaType)) return "text";
  if (AUDIO_NAME.test(name) || mediaType.startsWith("audio/")) return "recording";
  return UNKNOWN_TYPE.test(mediaType) ? "text" : undefined;
}

/** Names something that cannot be opened, and says why. */
export const unopened = (what: string, reason: string, name?: string): Content => ({
  text: unread(what, name, reason),
  files: [],
});

export const opened = (what: string, file: ChatFile): Content => ({ text: enclosed(what, file.name), files: [file] });

/** A file of any type that was attached to a message. */
export function attached(what: string, file: ChatFile): Content {
  if (mayBeReadable(file)) return opened(what, file);
  const readAs = readAsOf(file);
  if (readAs) return opened(what, { ...file, readAs });
  return unopened(what, "only pictures, PDFs, text and sound can be read", file.name);
}

/** Only what the sender has just said counts as their own words, and not what they pass on or answer. */
export const secondHand = (files: ChatFile[]): ChatFile[] =>
  files.map((file) => (file.readAs === "voice" ? { ...file, readAs: "recording" } : file));
