import type { IRequest } from "itty-router";
import { declaredSize, readBody } from "../../lib/body.ts";
import { fromBase64, utf8 } from "../../lib/bytes.ts";
import { isForm } from "../../lib/content.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import type { Proof, Sender, Signature, Token } from "../../types/sender.ts";
import { digest, sameDigest } from "./hmac.ts";
import { senders } from "./senders.ts";
import { bearerToken, sameSecret } from "./token.ts";
import { readUnproven } from "./unproven.ts";

const TOLERANCE = 5 * MINUTE;

const refusal = (code: string, message: string): RouseError => new RouseError(code, message, { status: 401 });

/**
 * Returns the first proof that verifies with one of the secrets, and the raw body. Otherwise a 401 says what was wrong.
 * A request with bad headers is refused before its body is read.
 */
export async function verify(
  sender: Sender,
  secrets: string[],
  request: Request,
  limit: number,
): Promise<{ proof: Proof; body: Uint8Array }> {
  // This keeps none of it, and throws the 413.
  if (declaredSize(request) > limit) await readBody(request, limit);
  const usable = secrets.filter(Boolean);
  let reading: Promise<Uint8Array> | undefined;
  const read = (): Promise<Uint8Array> => {
    reading ??= readUnproven(request, limit);
    return reading;
  };
  let firstFailure: unknown;
  for (const proof of sender.proofs) {
    if (proof.header && !request.headers.get(proof.header)) continue;
    try {
      if ("token" in proof) await checkToken(proof, usable, request);
      else await checkSignature(proof, usable, request.headers, read);
      return { proof, body: await (reading ?? readBody(request, limit)) };
    } catch (failure) {
      firstFailure ??= failure;
    }
  }
  throw firstFailure ?? missingProof(sender, request.headers);
}

function missingProof({ proofs }: Sender, headers: Headers): RouseError {
  const missing = `the ${proofs.map(({ header }) => header).join(" or ")} header is missing`;
  for (const [provider, other] of Object.entries(senders)) {
    // Any sender may set Authorization, so it only points to `bearer`.
    const distinctive = other.proofs.filter(({ header }) => header !== "Authorization" || provider === "bearer");
    const found = distinctive.find(({ header }) => header && headers.get(header));
    if (!found) continue;
    return refusal("missing_signature", `${missing}, but ${found.header} is there: set provider to "${provider}"`);
  }
  return refusal("missing_signature", `${missing}; is the secret set at the sender?`);
}

async function checkToken(proof: Token, secrets: string[], request: Request): Promise<void> {
  const token = readToken(proof, request);
  const place = proof.header ? `the ${proof.header} header` : "the URL";
  if (!token) throw refusal("missing_signature", `the token is missing from ${place}`);
  for (const secret of secrets) if (await sameSecret(token, secret)) return;
  throw refusal("bad_signature", `token mismatch: ${place} does not hold the secret`);
}

function readToken(proof: Token, request: Request): string | null | undefined {
  if (proof.token === "path") return (request as IRequest).params?.secret;
  const value = request.headers.get(proof.header);
  if (proof.token === "header") return value;
  const [, basic] = /^basic +(.+)$/i.exec(value ?? "") ?? [];
  if (!basic) return bearerToken(request);
  try {
    const credentials = new TextDecoder().decode(fromBase64(basic));
    return credentials.slice(credentials.indexOf(":") + 1);
  } catch {
    throw refusal("bad_signature", "the Basic credentials are not base64");
  }
}

async function checkSignature(
  proof: Signature,
  secrets: string[],
  headers: Headers,
  read: () => Promise<Uint8Array>,
): Promise<void> {
  const required = (name: string): string => {
    const value = headers.get(name);
    if (!value) throw refusal("missing_signature", `the ${name} header is missing`);
    return value;
  };
  const items = proof.separator ? required(proof.header).split(proof.separator) : [required(proof.header)];
  const valuesAfter = (prefix = ""): string[] =>
    items.flatMap((item) => (item.trim().startsWith(prefix) ? item.trim().slice(prefix.length) : []));

  const offered = valuesAfter(proof.prefix).map((text) => (proof.encoding === "base64" ? text : text.toLowerCase()));
  if (!offered.some(Boolean)) {
    throw refusal("missing_signature", `the ${proof.header} header has no signature (${proof.prefix ?? ""}…)`);
  }
  const place = proof.timestamp;
  const timestamp = (place && ("header" in place ? required(place.header) : valuesAfter(place.item)[0])) ?? "";
  const preamble = utf8(proof.preamble?.({ id: proof.idHeader ? required(proof.idHeader) : "", timestamp }) ?? "");
  const body = await read();
  const signed = proof.formField && isForm(headers) ? (formValue(body, proof.formField) ?? body) : body;

  for (const secret of secrets) {
    const expected = await digest(proof, secret, preamble, signed);
    for (const candidate of offered) {
      if (!sameDigest(candidate, expected)) continue;
      if (place) checkAge(Number(timestamp) * SECOND, TOLERANCE);
      return;
    }
  }
  throw refusal("bad_signature", `signature mismatch in ${proof.header}: the secrets differ, or the body was changed`);
}

/** Only a form of this one field counts, since any other would arrive unsigned. */
function formValue(body: Uint8Array, field: string): Uint8Array | undefined {
  const text = new TextDecoder().decode(body);
  if (!text.startsWith(`${field}=`) || text.includes("&")) return undefined;
  return utf8(new URLSearchParams(text).get(field) ?? "");
}

/** Refuses a signed time that is too far from now, which is how a replay looks. */
export function checkAge(sentAt: number, toleranceMs: number): void {
  const age = Date.now() - sentAt;
  // A long tolerance is for late retries, and none of those is early.
  const allowed = age < 0 ? Math.min(toleranceMs, TOLERANCE) : toleranceMs;
  if (Math.abs(age) <= allowed) return;
  if (Number.isNaN(age)) throw refusal("bad_timestamp", "the timestamp is missing or not a number");
  const gap = `${Math.round(Math.abs(age) / SECOND)} s, and ${allowed / SECOND} s are allowed`;
  throw refusal("bad_timestamp", `the timestamp is ${age > 0 ? "too old" : "in the future"}: it is off by ${gap}`);
}

/** The headers that this sender would put on a body. */
export async function sign(
  sender: Sender,
  secret: string,
  { id, body, event }: { id: string; body: string; event?: string },
): Promise<Record<string, string>> {
  const headers = labelHeaders(sender, { id, event });
  const [proof] = sender.proofs;
  if (!proof?.header) return headers;
  if ("token" in proof) return { ...headers, [proof.header]: proof.token === "header" ? secret : `Bearer ${secret}` };

  const timestamp = String(Math.floor(Date.now() / SECOND));
  const preamble = utf8(proof.preamble?.({ id, timestamp }) ?? "");
  const items = [(proof.prefix ?? "") + (await digest(proof, secret, preamble, utf8(body)))];
  if (proof.idHeader) headers[proof.idHeader] = id;
  if (proof.timestamp && "header" in proof.timestamp) headers[proof.timestamp.header] = timestamp;
  else if (proof.timestamp) items.unshift(proof.timestamp.item + timestamp);
  return { ...headers, [proof.header]: items.join(proof.separator) };
}

/** The headers that carry a request's id and event type, where the sender has such. */
export function labelHeaders(sender: Sender, values: { id: string; event?: string }): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const name of ["id", "event"] as const) {
    const [locators, value] = [sender[name], values[name]];
    const place = Array.isArray(locators) ? locators.find((locator) => "header" in locator) : undefined;
    if (place && value) headers[place.header] = value;
  }
  return headers;
}
