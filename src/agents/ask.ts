import { errorOf, jsonIn, request } from "../lib/client.ts";
import { RouseError } from "../lib/errors.ts";

/** One call to a model's or a gateway's JSON API, with its failures as the retry policy knows them. */
export async function ask<Body>(url: string, init: RequestInit): Promise<Body> {
  const answer = await request(url, init);
  if (!answer.ok) throw errorOf(answer);
  const body = parse(answer.text, url);
  // Gateways such as OpenRouter pass on their provider's failure inside a 200.
  if (body.error) throw errorOf({ ...answer, status: statusIn(body.error) });
  return body as Body;
}

function parse(text: string, url: string): { error?: { code?: unknown } } {
  const body = jsonIn(text);
  if (body !== undefined) return body ?? {};
  throw new RouseError("not_json", `${new URL(url).host} did not answer with JSON`, {
    kind: "setup",
    fix: "check that the agent's URL is that of the API",
  });
}

function statusIn({ code }: { code?: unknown }): number {
  return /^[45]\d\d$/.test(String(code)) ? Number(code) : 500;
}

/** `ask`, in the shape that the model packages take. */
export const modelFetch: typeof fetch = async (url, init) => Response.json(await ask(String(url), init ?? {}));
