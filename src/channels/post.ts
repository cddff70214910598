import { type Answer, jsonIn, request, retryAfterMs } from "../lib/client.ts";
import { type FailureKind, RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";
import { SECOND } from "../lib/time.ts";

/** An answer with its JSON. `body` is empty for any other text, such as a proxy's error page. */
export type JsonAnswer<Body> = Answer & { body: Partial<Body> };

export const withJson = <Body>(answer: Answer): JsonAnswer<Body> => ({ ...answer, body: jsonIn(answer.text) ?? {} });

export async function postJson<Body>(
  url: string | URL,
  body: object,
  signal: AbortSignal,
  extraHeaders: Record<string, string> = {},
): Promise<JsonAnswer<Body>> {
  const headers = { "content-type": "application/json; charset=utf-8", ...extraHeaders };
  return withJson(await request(url, { method: "POST", headers, body: JSON.stringify(body), signal }));
}

export const endpoint = (base: string, path: string): URL => new URL(base.replace(/\/*$/, "/") + path);

/** A login page or a parked domain answers 200 too, and the post has then gone nowhere. */
export const wrongService = (name: string): RouseError =>
  new RouseError("wrong_service", `its url does not answer like ${name}; it may lead to a login page`, {
    kind: "setup",
  });

export interface Meaning {
  kind: FailureKind;
  fix?: string;
  /** A wait that the service gave in the body. */
  waitSeconds?: number;
}

/** A failure that a service named in its own words, often inside a 200. */
export function serviceError(code: string, cause: string, answer: Answer, meaning: Meaning): RouseError {
  const { kind, fix, waitSeconds } = meaning;
  const wait = Number(waitSeconds) * SECOND || retryAfterMs(answer.headers);
  return new RouseError(code, clip(cause, 2000), { kind, fix, retryAfterMs: wait });
}
