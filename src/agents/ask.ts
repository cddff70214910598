import { jsonIn, request } from "../lib/client.ts";
import { RouseError } from "../lib/errors.ts";
import { failureIn, failureOf } from "./failures.ts";

/** Calls a gateway's JSON API, and classifies its failures for the retry policy. */
export async function ask<Body>(url: string, init: RequestInit): Promise<Body> {
  const answer = await request(url, init);
  if (!answer.ok) throw failureOf(answer);
  const body = bodyOf(answer.text, url);
  const failure = failureIn(body);
  if (failure) throw failure;
  return body as Body;
}

export function bodyOf(text: string, url: string): unknown {
  const body = jsonIn(text);
  if (body !== undefined) return body ?? {};
  throw new RouseError("not_json", `${new URL(url).host} did not answer with JSON`, {
    kind: "setup",
    fix: "check that the agent's URL is that of the API",
  });
}
