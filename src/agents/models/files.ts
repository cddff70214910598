import { isUnreachable } from "../../lib/client.ts";
import type { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { Turn } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import { type FileRef, MAX_FILES } from "../../types/file.ts";
import { downloadFile, MAX_BYTES, reasonFor, TOO_LARGE, WEB_PAGE } from "./file-download.ts";

/** A file with its content in base64, or the reason why it has none. */
export type TurnFile = { name?: string } & ({ mediaType: string; data: string } | { reason: string });

const PDF = "application/pdf";
const TIME_FOR_ALL = 30 * SECOND;
/** After this many failures, a turn runs without its files, in case they are the cause. */
const MAX_FAILURES = 2;
/** An outage never counts as a failure, so the files are suspected once the message is this old. */
const FILE_RETRY_WINDOW = 10 * MINUTE;

/** The magic bytes of each type. A service may return its login page under any content type. */
const MAGIC_BYTES: [string, RegExp][] = [
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/png", /^\x89PNG/],
  ["image/gif", /^GIF8/],
  ["image/webp", /^RIFF.{4}WEBP/s],
  [PDF, /^[^<]*%PDF-/],
];

/** A file that cannot be fetched gets a reason, and does not fail the turn. */
export async function fetchFiles(app: App, turn: Turn, fetcher: typeof fetch): Promise<TurnFile[]> {
  const deadline = Date.now() + TIME_FOR_ALL;
  let room = MAX_BYTES;
  const fetchOne = async (file: FileRef, place: number): Promise<TurnFile> => {
    if (turn.failures >= MAX_FAILURES) return { reason: "the turn has failed with it" };
    if (place >= MAX_FILES) return { reason: `a turn takes only ${MAX_FILES} files` };
    if ((file.size ?? 0) > room) return { reason: TOO_LARGE };
    if (Date.now() >= deadline) return { reason: "there was no time left to fetch it" };
    const data = await withTimeout(deadline - Date.now(), (signal) =>
      downloadFile(app, file, { fetch: fetcher, signal, maxBytes: room }),
    );
    const size = Math.floor((data.length * 3) / 4) - (data.slice(-2).split("=").length - 1);
    if (size > room) return { reason: TOO_LARGE };
    const start = atob(data.slice(0, 256));
    const [mediaType] = MAGIC_BYTES.find(([, sign]) => sign.test(start)) ?? [];
    if (!mediaType)
      return {
        reason: /^\s*</.test(start) ? WEB_PAGE : "it is no picture or PDF",
      };
    room -= size;
    return { mediaType, data };
  };

  const files: TurnFile[] = [];
  for (const [place, file] of turn.files().entries()) {
    const fetched = await fetchOne(file, place).catch((error: unknown) => ({ reason: reasonFor(error) }));
    turn.signal.throwIfAborted();
    if ("data" in fetched) turn.noteOutsideText();
    files.push({ ...fetched, name: file.name });
  }
  return files;
}

/**
 * Whether to retry at once with fewer files. Servers refuse a file with any status, and a proxy may hang up, which
 * looks like an outage. Other failures are left to the next attempt.
 */
export function mayBeForFiles(error: RouseError, turn: Turn): boolean {
  const { kind = "failed" } = error.details;
  if (kind === "failed") return /image|pdf|file|vision|multimodal/i.test(error.message);
  if (kind !== "unavailable") return true;
  const mayBeProxy = /^http_50[23]$/.test(error.code) || isUnreachable(error);
  return mayBeProxy && Date.now() - Date.parse(turn.message.timestamp) > FILE_RETRY_WINDOW;
}

/** Many models accept pictures but not PDFs, so PDFs are dropped first. */
export function fewerFiles(files: TurnFile[], shown: number[]): number[] {
  const pictures = files.flatMap((file, place) =>
    "data" in file && file.mediaType !== PDF && shown.includes(place) ? place : [],
  );
  return pictures.length < shown.length ? pictures : [];
}
