import { RouseError } from "../../lib/errors.ts";

export type Field = [name: string, value: string | File];

const MAX_FIELDS = 10_000;
const [AND, EQUALS, PERCENT, PLUS, SPACE] = [0x26, 0x3d, 0x25, 0x2b, 0x20];

/** URLSearchParams would read each escaped byte as UTF-8, whatever the charset. */
export function readForm(body: Uint8Array, decoder: TextDecoder): Field[] {
  const fields: Field[] = [];
  const read = (bytes: Uint8Array): string => decoder.decode(unescaped(bytes));
  for (let [rest, count] = [body, 1]; rest.length > 0; count++) {
    checkCount(count);
    const [field, after] = splitAt(rest, AND);
    const [name, value] = splitAt(field, EQUALS);
    if (field.length > 0) fields.push([read(name), read(value)]);
    rest = after;
  }
  return fields;
}

function splitAt(bytes: Uint8Array, mark: number): [Uint8Array, Uint8Array] {
  const at = bytes.indexOf(mark);
  return at < 0 ? [bytes, new Uint8Array()] : [bytes.subarray(0, at), bytes.subarray(at + 1)];
}

/** Negative for bytes that are not hex digits. */
const DIGITS = Int8Array.from({ length: 256 }, (_, byte) =>
  "0123456789abcdef".indexOf(String.fromCharCode(byte).toLowerCase()),
);
const digit = (byte = 0): number => DIGITS[byte] ?? -1;

function unescaped(bytes: Uint8Array): Uint8Array {
  const result = new Uint8Array(bytes.length);
  let size = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at] as number;
    const escaped = byte === PERCENT ? (digit(bytes[at + 1]) << 4) | digit(bytes[at + 2]) : -1;
    if (escaped < 0) result[size++] = byte === PLUS ? SPACE : byte;
    else {
      result[size++] = escaped;
      at += 2;
    }
  }
  return result.subarray(0, size);
}

export async function readMultipart(headers: Headers, body: Uint8Array): Promise<Field[]> {
  const type = headers.get("content-type") ?? "";
  const [, boundary] = /boundary="?([^";]+)/i.exec(type) ?? [];
  checkCount(new TextDecoder().decode(body).split(`--${boundary}`, MAX_FIELDS + 3).length - 2);
  const form = await new Response(body as BodyInit, { headers: { "content-type": type } }).formData().catch(() => {
    throw new RouseError("bad_form", "the body is not a valid multipart form", { status: 400 });
  });
  return [...form];
}

function checkCount(fields: number): void {
  if (fields <= MAX_FIELDS) return;
  throw new RouseError("too_many_fields", `the form has more than ${MAX_FIELDS} fields`, { status: 413 });
}
