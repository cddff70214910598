import { joinBytes } from "./bytes.ts";
import { RouseError } from "./errors.ts";

/** GitHub's own cap. */
export const MAX_BODY = 25 * 1024 * 1024;
const GRACE_BYTES = 8 * 1024 * 1024;
const STALL_MS = 1000;
const MAX_DEPTH = 100;
const LONG_NUMBER = /[:,[]\s*-?\d{16}/;

export const mediaType = (headers: Headers): string =>
  headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";

export const isForm = (headers: Headers): boolean => mediaType(headers) === "application/x-www-form-urlencoded";

/** The body's bytes. No more than the limit is kept, whatever Content-Length claims. */
export async function readBody(request: Request, limit = MAX_BODY): Promise<Uint8Array> {
  const reader = request.body?.getReader();
  if (!reader) return new Uint8Array();
  const declared = Number(request.headers.get("content-length")) || 0;
  const chunks: Uint8Array[] = [];
  let size = 0;
  while (Math.max(size, declared) <= limit) {
    const { value } = await reader.read();
    if (!value) return joinBytes(chunks);
    size += value.length;
    chunks.push(value);
  }
  if (declared <= limit + GRACE_BYTES) await discard(reader, limit + GRACE_BYTES - size);
  throw new RouseError("too_large", `the body is larger than ${limit} bytes`, { status: 413 });
}

/** Lets an upload that is a little too large run out, since a client cut off mid-write may never see the answer. */
async function discard(reader: ReadableStreamDefaultReader<Uint8Array>, bytes: number): Promise<void> {
  for (let left = bytes; left >= 0; ) {
    const stalled = setTimeout(() => reader.cancel().catch(() => {}), STALL_MS);
    const chunk = await reader.read().catch(() => undefined);
    clearTimeout(stalled);
    if (!chunk?.value) return;
    left -= chunk.value.length;
  }
}

export async function readJson(request: Request, limit: number): Promise<unknown> {
  return parseJson(new TextDecoder().decode(await readBody(request, limit)));
}

/** A whole number beyond 2^53 becomes a string, so that an id keeps every digit. */
export function parseJson(text: string): unknown {
  if (isTooDeep(text)) {
    throw new RouseError("too_deep", `the body is nested more than ${MAX_DEPTH} levels deep`, { status: 400 });
  }
  try {
    // A reviver makes parsing several times slower, so most bodies go without.
    return JSON.parse(text, LONG_NUMBER.test(text) ? keepDigits : undefined);
  } catch (error) {
    throw new RouseError("bad_json", `the body is not valid JSON: ${(error as Error).message}`, { status: 400 });
  }
}

function keepDigits(_key: string, value: unknown, { source = "" }: { source?: string } = {}): unknown {
  return typeof value === "number" && !Number.isSafeInteger(value) && /^-?\d+$/.test(source) ? source : value;
}

/** Judged on the text, before anything is built: whatever walks the value later may recurse. */
function isTooDeep(text: string): boolean {
  let depth = 0;
  for (let at = 0; at < text.length && depth <= MAX_DEPTH; at++) {
    const character = text[at];
    if (character === '"') at = closingQuote(text, at);
    else if (character === "{" || character === "[") depth++;
    else if (character === "}" || character === "]") depth--;
  }
  return depth > MAX_DEPTH;
}

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}
