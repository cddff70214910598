import * as field from "../../config/fields.ts";
import { fromBase64, hmac, hmacKey, toBase64, toHex, utf8 } from "../../lib/bytes.ts";
import { RouseError } from "../../lib/errors.ts";
import { memoize } from "../../lib/memoize.ts";
import type { Signature } from "../../types/sender.ts";

const BASE64 = /^(?!$)([A-Za-z0-9+/]{4})*([A-Za-z0-9+/]{3}=?|[A-Za-z0-9+/]{2}(==)?)?$/;

// Caches keys and not promises, since a Worker may not await another request's promise.
const keysOf = memoize((_secret: string) => new Map<string, CryptoKey>());

async function keyFor({ hash = "sha256", base64Key = false }: Signature, secret: string): Promise<CryptoKey> {
  const keys = keysOf(secret);
  const form = `${hash} ${base64Key}`;
  const key = keys.get(form) ?? (await hmacKey(base64Key ? decodeSecret(secret) : utf8(secret), hash));
  keys.set(form, key);
  return key;
}

const unprefixed = (secret: string): string => secret.trim().replace(/^whsec_/, "");

const isBase64Secret = (secret: string): boolean => BASE64.test(unprefixed(secret));

export const base64Secret = field.setting(
  (value) => !isBase64Secret(value) && "must be base64, with or without whsec_ before it",
);

function decodeSecret(secret: string): Uint8Array {
  if (isBase64Secret(secret)) return fromBase64(unprefixed(secret));
  throw new RouseError("bad_secret", "the secret must be base64, with or without whsec_ before it", {
    status: 503,
    kind: "setup",
    fix: "Copy the signing secret from the sender again.",
  });
}

/** The digest as the sender writes it, without its prefix. */
export async function digest(signature: Signature, secret: string, ...chunks: Uint8Array[]): Promise<string> {
  const bytes = await hmac(await keyFor(signature, secret), ...chunks);
  return signature.encoding === "base64" ? toBase64(bytes) : toHex(bytes);
}

/** Standard Webhooks' endpoint check. It uses a derived key, so its answer can never pass as a signature. */
export async function answerChallenge(signature: Signature, secret: string, challenge: string): Promise<Response> {
  const derived = await hmacKey(await hmac(await keyFor(signature, secret), utf8("wev-v1")));
  const answer = `v1,${toBase64(await hmac(derived, utf8(challenge)))}`;
  return new Response(null, { headers: { "webhook-challenge-response": answer } });
}

/** A constant-time comparison. A digest's length is not secret. */
export function sameDigest(offered: string, expected: string): boolean {
  let difference = offered.length ^ expected.length;
  for (let at = 0; at < expected.length; at++) difference |= offered.charCodeAt(at) ^ expected.charCodeAt(at);
  return difference === 0;
}
