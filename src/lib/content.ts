import { joinBytes } from "./bytes.ts";
import { RouseError } from "./errors.ts";
import { clip } from "./text.ts";

const FORMATS: Record<string, CompressionFormat> = { gzip: "gzip", "x-gzip": "gzip", deflate: "deflate" };
const UNREAD_FORMATS = /\b(br|zstd|compress)\b|,/;
const PIECE_BYTES = 16 * 1024;

export const mediaType = (headers: Headers): string =>
  headers.get("content-type")?.split(";")[0]?.trim().toLowerCase() ?? "";

export const isForm = (headers: Headers): boolean => mediaType(headers) === "application/x-www-form-urlencoded";

export const tooLarge = (limit: number, what = "the body"): RouseError =>
  new RouseError("too_large", `${what} is larger than ${limit} bytes`, { status: 413 });

const unsupported = (encoding: string): RouseError =>
  new RouseError("unsupported_content", `Content-Encoding "${clip(encoding, 40)}" is not read`, {
    status: 415,
    fix: "use gzip",
  });

/** A body as it was before its `Content-Encoding`. */
export async function unpack(headers: Headers, body: Uint8Array, limit: number): Promise<Uint8Array> {
  const encoding = headers.get("content-encoding")?.trim().toLowerCase() ?? "";
  if (UNREAD_FORMATS.test(encoding)) throw unsupported(encoding);
  if (!Object.hasOwn(FORMATS, encoding) || body.length === 0) return body;
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    const unpacker = new DecompressionStream(FORMATS[encoding] as CompressionFormat);
    for await (const chunk of inPieces(body, () => size).pipeThrough(unpacker)) {
      size += chunk.length;
      if (size > limit) break;
      chunks.push(chunk);
    }
  } catch {
    throw new RouseError("bad_encoding", `the body is not valid ${encoding}`, { status: 400 });
  }
  if (size > limit) throw tooLarge(limit, "the unpacked body");
  return joinBytes(chunks);
}

/**
 * A chunk can expand a thousandfold, and workerd decompresses all its input eagerly. So the next chunk waits until the
 * output count stops growing.
 */
function inPieces(body: Uint8Array, counted: () => number): ReadableStream<BufferSource> {
  let start = 0;
  return new ReadableStream({
    async pull(controller) {
      for (let seen = -1; start > 0 && seen !== counted(); ) {
        seen = counted();
        await new Promise((resolve) => setTimeout(resolve));
      }
      controller.enqueue(body.slice(start, start + PIECE_BYTES));
      start += PIECE_BYTES;
      if (start >= body.length) controller.close();
    },
  });
}

/** For the charset that a `Content-Type` declares, or else UTF-8, which senders also call ASCII, `binary` and the like. */
export function decoderFor(contentType: string | null | undefined): TextDecoder {
  const [, charset] = /;\s*charset\s*=\s*["']?(?!(?:us-)?ascii)([^\s;,"']+)/i.exec(contentType ?? "") ?? [];
  try {
    return new TextDecoder(charset);
  } catch {
    return new TextDecoder();
  }
}

/** The encoding of a page or feed, which may name it in its own first lines. */
export async function encodingOf(bytes: Uint8Array, headers: Headers): Promise<string> {
  const { getEncoding } = await import("encoding-sniffer/sniffer");
  const [, transportLayerEncodingLabel] =
    /charset\s*=\s*["']?([^\s;,"']+)/i.exec(headers.get("content-type") ?? "") ?? [];
  // JSON can only have a byte order mark: a `<meta>` in it is quoted.
  const maxBytes = mediaType(headers).endsWith("json") ? 3 : 1024;
  return getEncoding(bytes, { transportLayerEncodingLabel, maxBytes, defaultEncoding: "utf-8" });
}

export const decodeDocument = async (bytes: Uint8Array, headers: Headers): Promise<string> =>
  new TextDecoder(await encodingOf(bytes, headers)).decode(bytes);
