import { errorOf, request } from "../../lib/client.ts";
import { endpoint, serviceError, withJson } from "../post.ts";

const TEMPORARY = /^(rate_?limited|service_unavailable|request_timeout|(internal|fatal)_error)$/;

/** Calls a method that posts nothing, such as `conversations.history`. Those take a form, and not JSON. */
export async function askSlack<Result>(
  { apiUrl = "https://slack.com" }: { apiUrl?: string },
  token: string,
  method: string,
  params: Record<string, string>,
  signal: AbortSignal,
): Promise<Result> {
  const url = endpoint(apiUrl.replace(/\/api\/?$/, ""), `api/${method}`);
  const headers = { authorization: `Bearer ${token}` };
  const answer = await request(url, { method: "POST", headers, body: new URLSearchParams(params), signal });
  const { body } = withJson<{ ok: boolean; error: string }>(answer);
  if (answer.ok && body.ok) return body as Result;
  if (!answer.ok || !body.error) throw errorOf(answer);
  const kind = TEMPORARY.test(body.error) ? "unavailable" : "setup";
  throw serviceError(`slack_${body.error}`, `Slack answered ${body.error}`, answer, { kind });
}
