import { errorOf, kindOfStatus } from "../../lib/client.ts";
import { endpoint, postJson, serviceError } from "../post.ts";

export interface Bot {
  token: string;
  apiUrl?: string;
}

/** A token starts with its bot's id, which is public and outlasts the token. */
export const botIdOf = ({ token }: Bot): string | undefined => /^(\d+):/.exec(token)?.[1];

interface BotAnswer<Result> {
  ok: boolean;
  result: Result;
  description: string;
  parameters: { retry_after?: number };
}

/** Calls a method that concerns the bot itself and no chat, such as `getUpdates`. */
export async function askBot<Result>(
  { token, apiUrl = "https://api.telegram.org" }: Bot,
  method: string,
  body: object,
  signal: AbortSignal,
): Promise<Result> {
  const answer = await postJson<BotAnswer<Result>>(endpoint(apiUrl, `bot${token}/${method}`), body, signal);
  const { ok, result, description, parameters } = answer.body;
  const { status } = answer;
  if (answer.ok && ok) return result as Result;
  if (!description) throw errorOf(answer);
  throw serviceError(`telegram_${status}`, `Telegram answered ${status}: ${description}`, answer, {
    kind: kindOfStatus(status),
    fix: status === 401 || status === 404 ? "get the bot's current token from @BotFather" : undefined,
    waitSeconds: parameters?.retry_after,
  });
}
