import { joinBytes } from "../../lib/bytes.ts";
import { errorOf, open, retryAfterMs } from "../../lib/client.ts";
import { decodeDocument, mediaType } from "../../lib/content.ts";
import { RouseError } from "../../lib/errors.ts";
import { DAY, parseDuration, SECOND } from "../../lib/time.ts";
import type { DocumentWatch } from "./schema.ts";

/** The headers that ask whether a document has changed since it was last read. */
export type Validators = Partial<Record<"if-none-match" | "if-modified-since", string>>;

export interface Fetched {
  text: string;
  /** After redirects. */
  url: string;
  type: string;
}

interface Reading {
  /** Unset if it has not changed. */
  fetched?: Fetched;
  validators: Validators;
  /** Until the next check. */
  waitMs: number;
}

const MAX_BYTES = 5 * 1024 * 1024;
const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];
const USER_AGENT = "rouse (feed and page watcher)";
const ACCEPT = {
  feed: "application/atom+xml, application/rss+xml, application/feed+json, application/xml;q=0.9, */*;q=0.5",
  page: "text/html, */*;q=0.5",
  json: "application/json, */*;q=0.5",
};

/** Reads a watch's URL as a good guest does. */
export async function fetchDocument(entry: DocumentWatch, known: Validators, signal: AbortSignal): Promise<Reading> {
  const { response, url } = await follow(entry, known, signal);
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
  const text = await readText(response);
  return { fetched: { text, url: url.href, type: mediaType(headers) }, validators, waitMs };
}

async function follow(
  entry: DocumentWatch,
  known: Validators,
  signal: AbortSignal,
): Promise<{ response: Response; url: URL }> {
  let url = new URL(entry.url);
  let owners = entry.headers;
  for (let redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
    const headers = new Headers({ "user-agent": USER_AGENT, accept: ACCEPT[entry.type], ...known });
    for (const [name, value] of Object.entries(owners ?? {})) headers.set(name, value);
    const response = await open(url, { headers, signal });
    const location = REDIRECTS.includes(response.status) && response.headers.get("location");
    if (!location) return { response, url };
    await response.body?.cancel();
    const next = URL.parse(location, url);
    if (!next || !/^https?:$/.test(next.protocol))
      throw new RouseError("bad_redirect", "it redirects to no web address");
    // For good: another origin must not choose where they go, even if that is back at the first.
    if (next.origin !== url.origin) owners = undefined;
    url = next;
  }
  throw new RouseError("too_many_redirects", `more than ${MAX_REDIRECTS} redirects`);
}

/** How long the server wants no request. GitHub and others name the time at which a spent limit is renewed. */
function pauseIn(headers: Headers): number | undefined {
  const reset = Number(headers.get("x-ratelimit-reset")) * SECOND - Date.now();
  return retryAfterMs(headers) ?? (headers.get("x-ratelimit-remaining") === "0" && reset > 0 ? reset : undefined);
}

async function failureOf({ every }: DocumentWatch, response: Response): Promise<RouseError> {
  const { status, headers } = response;
  const text = await readText(response).catch(() => "");
  const { code, message, details } = errorOf({ status, headers, text });
  // Sites answer 404 and the like for a moment while they are deployed, which is worth no alert.
  const kind = status === 401 ? "setup" : "unavailable";
  const pause = pauseIn(headers) ?? (status === 429 ? parseDuration(every) : undefined);
  return new RouseError(code, message, { kind, retryAfterMs: pause, fix: details.fix });
}

/** Counts while it reads, since `Content-Length` gives the packed size. */
async function readBytes({ body }: Response): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    size += chunk.length;
    if (size > MAX_BYTES) throw new RouseError("too_large", "the answer is larger than 5 MB");
    chunks.push(chunk);
  }
  return joinBytes(chunks);
}

const readText = async (response: Response): Promise<string> =>
  decodeDocument(await readBytes(response), response.headers);
