const HASHES = { sha1: "SHA-1", sha256: "SHA-256", sha512: "SHA-512" };

export const utf8 = (text: string): Uint8Array => new TextEncoder().encode(text);

/** From text that has a character for each byte. */
const fromBinary = (binary: string): Uint8Array =>
  new Uint8Array(binary.length).map((_, index) => binary.charCodeAt(index));

/** Takes the standard alphabet and the URL-safe one. */
export const fromBase64 = (text: string): Uint8Array =>
  fromBinary(atob(text.replaceAll("-", "+").replaceAll("_", "/")));

export function toBase64(bytes: Uint8Array): string {
  // A call takes only so many arguments. A multiple of three leaves no padding in the middle.
  const piece = 3 * 4096;
  let text = "";
  for (let at = 0; at < bytes.length; at += piece) text += btoa(String.fromCharCode(...bytes.subarray(at, at + piece)));
  return text;
}

export const toHex = (bytes: Uint8Array): string =>
  bytes.reduce((hex, byte) => hex + byte.toString(16).padStart(2, "0"), "");

export function joinBytes(chunks: Uint8Array[]): Uint8Array {
  const filled = chunks.filter((chunk) => chunk.length > 0);
  if (filled.length === 1) return filled[0] as Uint8Array;
  const whole = new Uint8Array(filled.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of filled) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** In hex. */
export async function sha256(...chunks: Uint8Array[]): Promise<string> {
  return toHex(new Uint8Array(await crypto.subtle.digest("SHA-256", joinBytes(chunks) as BufferSource)));
}

export function hmacKey(bytes: Uint8Array, hash: keyof typeof HASHES = "sha256"): Promise<CryptoKey> {
  return crypto.subtle.importKey("raw", bytes as BufferSource, { name: "HMAC", hash: HASHES[hash] }, false, ["sign"]);
}

export async function hmac(key: CryptoKey, ...chunks: Uint8Array[]): Promise<Uint8Array> {
  return new Uint8Array(await crypto.subtle.sign("HMAC", key, joinBytes(chunks) as BufferSource));
}
