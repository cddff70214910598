import { joinBytes } from "../../lib/bytes.ts";
import { errorOf, retryAfterMs } from "../../lib/client.ts";
import { encodingOf, mediaType } from "../../lib/content.ts";
import { RouseError } from "../../lib/errors.ts";
import { DAY, parseDuration, SECOND } from "../../lib/time.ts";
import { unfold } from "./calendar/unfold.ts";
import { follow } from "./redirects.ts";
import type { FetchedWatch } from "./schema.ts";

/** The headers that ask whether a document has changed since it was last read. */
export type Validators = Partial<Record<"if-none-match" | "if-modified-since", string>>;

export interface Fetched {
  text: string;
  /** After redirects. */
  url: string;
  /** A temporary redirect led there. */
  isDetour: boolean;
  type: string;
  /** It is only the first 5 MB. */
  isCut: boolean;
  /** The encoding that it was read in, if some of its bytes are invalid in that. */
  wrongEncoding?: string;
}

interface Reading {
  /** Unset if it has not changed. */
  fetched?: Fetched;
  validators: Validators;
  /** Until the next check. */
  waitMs: number;
}

const MB = 1024 * 1024;
const USER_AGENT = "rouse (feed and page watcher)";
const ACCEPT = {
  feed: "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.5",
  page: "text/html, */*;q=0.5",
  json: "application/json, */*;q=0.5",
  calendar: "text/calendar, */*;q=0.5",
};

/** Fetches a watch's URL, with conditional requests and respect for rate limits. */
export async function fetchDocument(entry: FetchedWatch, known: Validators, signal: AbortSignal): Promise<Reading> {
  const common = { "user-agent": USER_AGENT, accept: ACCEPT[entry.type], ...known };
  const { response, url, isDetour } = await follow(entry, common, signal);
  const { status, headers } = response;
  const isUnchanged = status === 304 && Object.keys(known).length > 0;
  if (!response.ok && !isUnchanged) throw await failureOf(entry, response);

  const validators = isUnchanged ? { ...known } : {};
  const [etag, modified] = [headers.get("etag"), headers.get("last-modified")];
  if (etag) validators["if-none-match"] = etag;
  if (modified) validators["if-modified-since"] = modified;
  const asked = Math.max(Number(headers.get("x-poll-interval")) * SECOND || 0, pauseIn(headers) ?? 0);
  const waitMs = Math.max(parseDuration(entry.every), Math.min(asked, DAY));
  if (isUnchanged) return { validators, waitMs };
  return { fetched: { ...(await readText(entry, response)), url: url.href, isDetour }, validators, waitMs };
}

/** How long the server asks us to wait. GitHub and others send the time at which the rate limit resets. */
function pauseIn(headers: Headers): number | undefined {
  const reset = Number(headers.get("x-ratelimit-reset")) * SECOND - Date.now();
  return retryAfterMs(headers) ?? (headers.get("x-ratelimit-remaining") === "0" && reset > 0 ? reset : undefined);
}

async function failureOf(entry: FetchedWatch, response: Response): Promise<RouseError> {
  const { status, headers } = response;
  const { text } = await readText(entry, response).catch(() => ({ text: "" }));
  const { code, message, details } = errorOf({ status, headers, text });
  // Sites answer 404 and the like for a moment while they are deployed, which is worth no alert.
  const kind = status === 401 ? "setup" : "unavailable";
  const pause = pauseIn(headers) ?? (status === 429 ? parseDuration(entry.every) : undefined);
  return new RouseError(code, message, { kind, retryAfterMs: pause, fix: details.fix });
}

/** Counts bytes while reading, since `Content-Length` is the compressed size. */
async function readStart({ body }: Response, limit: number): Promise<{ bytes: Uint8Array; isCut: boolean }> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    chunks.push(chunk);
    size += chunk.length;
    if (size > limit) break;
  }
  return { bytes: joinBytes(chunks).subarray(0, limit), isCut: size > limit };
}

async function readText(entry: FetchedWatch, response: Response): Promise<Omit<Fetched, "url" | "isDetour">> {
  // A calendar holds all its past years.
  const megabytes = entry.type === "calendar" ? 10 : 5;
  const { bytes: sent, isCut } = await readStart(response, megabytes * MB);
  const bytes = entry.type === "calendar" ? unfold(sent) : sent;
  // A feed has its newest items first. Anything else could change in the part that is not read.
  if (isCut && entry.type !== "feed") throw new RouseError("too_large", `the answer is larger than ${megabytes} MB`);
  const encoding = entry.encoding ?? (await encodingOf(bytes, response.headers));
  const text = new TextDecoder(encoding).decode(bytes, { stream: isCut });
  const isValid = entry.encoding !== undefined || !text.includes("\ufffd") || isEncodedIn(encoding, bytes, isCut);
  return { text, isCut, type: mediaType(response.headers), wrongEncoding: isValid ? undefined : encoding };
}

function isEncodedIn(encoding: string, bytes: Uint8Array, isCut: boolean): boolean {
  try {
    new TextDecoder(encoding, { fatal: true, ignoreBOM: false }).decode(bytes, { stream: isCut });
    return true;
  } catch {
    return false;
  }
}

/** Throws if bytes that could not be decoded are part of `used`. Those in a script or an old item do no harm. */
export function refuseGarbled({ wrongEncoding }: Fetched, used: unknown): void {
  if (!wrongEncoding || !JSON.stringify(used).includes("\ufffd")) return;
  throw new RouseError("bad_encoding", `the answer is not valid ${wrongEncoding}, and names no other encoding`, {
    fix: 'set `encoding` to the one that it has, such as "windows-1252"',
  });
}
