import { joinBytes } from "./bytes.ts";
import { decoderFor, tooLarge, unpack } from "./content.ts";
import { RouseError } from "./errors.ts";
import { parseJson } from "./json.ts";
import { SECOND } from "./time.ts";

/** GitHub's own cap. */
export const MAX_BODY = 25 * 1024 * 1024;
export const BODY_DEADLINE = 30 * SECOND;
/** A body up to this size is read in one call, which is much faster than a stream. */
const SMALL_BODY = 64 * 1024;
const GRACE_BYTES = 8 * 1024 * 1024;
const STALL_MS = 1000;

type Reader = ReadableStreamDefaultReader<Uint8Array>;

/** Where a streamed body's bytes wait until they have all come. */
export interface Collector {
  /** Throws to refuse the rest. */
  add(chunk: Uint8Array): void;
  bytes(): Uint8Array;
}

function collector(): Collector {
  const chunks: Uint8Array[] = [];
  return { add: (chunk) => void chunks.push(chunk), bytes: () => joinBytes(chunks) };
}

/** Zero if unknown. A chunked body can be longer than its Content-Length. */
export const declaredSize = ({ headers }: Request): number =>
  headers.has("transfer-encoding") ? 0 : Number(headers.get("content-length")) || 0;

/** The body's bytes, as they were sent. No more than the limit is kept, whatever Content-Length claims. */
export async function readBody(request: Request, limit: number, into: Collector = collector()): Promise<Uint8Array> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const late = new Promise<never>((_, reject) => {
    const cause = `the body did not arrive within ${BODY_DEADLINE / SECOND} s`;
    timer = setTimeout(() => reject(new RouseError("too_slow", cause, { status: 408 })), BODY_DEADLINE);
  });
  return Promise.race([late, collect(request, limit, into)]).finally(() => clearTimeout(timer));
}

async function collect(request: Request, limit: number, into: Collector): Promise<Uint8Array> {
  const declared = declaredSize(request);
  if (declared > 0 && declared <= Math.min(SMALL_BODY, limit)) return new Uint8Array(await request.arrayBuffer());
  const reader = request.body?.getReader();
  if (!reader) return new Uint8Array();
  let size = 0;
  while (Math.max(size, declared) <= limit) {
    const { value } = await reader.read();
    if (!value) return into.bytes();
    size += value.length;
    into.add(value);
  }
  if (declared <= limit + GRACE_BYTES) await discard(reader, limit + GRACE_BYTES - size);
  throw tooLarge(limit);
}

/** Drains an upload that is slightly too large, since a client cut off mid-write may never see the response. */
async function discard(reader: Reader, bytes: number): Promise<void> {
  for (let left = bytes; left >= 0; ) {
    const stalled = setTimeout(() => reader.cancel().catch(() => {}), STALL_MS);
    const chunk = await reader.read().catch(() => undefined);
    clearTimeout(stalled);
    if (!chunk?.value) return;
    left -= chunk.value.length;
  }
}

export const textOf = async (headers: Headers, body: Uint8Array, limit: number): Promise<string> =>
  decoderFor(headers.get("content-type")).decode(await unpack(headers, body, limit));

/** `ifEmpty` stands for a body that may be left out. */
export async function readJson(request: Request, limit: number, ifEmpty?: object): Promise<unknown> {
  const text = await textOf(request.headers, await readBody(request, limit), limit);
  return ifEmpty && !text.trim() ? ifEmpty : parseJson(text);
}
