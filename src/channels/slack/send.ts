import { type Answer, errorOf, request } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import type { Channel, Post, Posted } from "../../types/channel.ts";
import { type Format, split } from "../markup/split.ts";
import { endpoint, type Meaning, postJson, serviceError, withJson } from "../post.ts";
import { type SlackMessage, slackMessage } from "./markup.ts";
import type { SlackEntry } from "./schema.ts";

const FORMAT: Format<SlackMessage> = { render: slackMessage, limit: 4000, size: ({ text }) => text.length };

const NO_PREVIEWS = { unfurl_links: false, unfurl_media: false };

const NO_THREAD =
  /^slack_(restricted_action_(thread_locked|non_threadable_channel)|cannot_reply_to_message|(thread|message)_not_found|invalid_thread_ts)$/;

const MEANINGS: [RegExp, Meaning][] = [
  [/^(rate_?limited|service_unavailable|team_added_to_org)$/, { kind: "unavailable" }],
  [/^(request_timeout|(internal|fatal|rollup)_error)$/, { kind: "failed" }],
  [
    /^(invalid_(auth|token)|not_authed|token_(revoked|expired)|account_inactive|missing_scope|not_allowed_token_type|no_permission|access_denied|team_(access_not_granted|disabled)|org_login_required|ekm_access_denied)$/,
    { kind: "setup", fix: "install the Slack app with the scope chat:write, and set its bot token" },
  ],
  [
    /^(channel_not_found|not_in_channel|(channel_)?is_archived|restricted_action.*|action_prohibited|posting_to_general_channel_denied|messages_tab_disabled|user_not_found)$/,
    { kind: "setup", fix: "check the Slack channel's id, and /invite the app to it" },
  ],
  [
    /^(no_(service|service_id|team|active_hooks))$/,
    { kind: "setup", fix: "make the incoming webhook again, and set its address" },
  ],
];

export const slackChannel = (entry: SlackEntry): Channel => ({
  hasPostThreads: true,
  defaultChat: entry.channel,
  // Whether markup is on differs from part to part, so a part is the JSON of its message.
  split: (reply) => split(reply, FORMAT).map((message) => JSON.stringify(message)),
  send(post) {
    const message = JSON.parse(post.text);
    return entry.token ? postAsBot(entry, message, post) : postToWebhook(entry.url as string, message, post);
  },
});

async function postToWebhook(url: string, message: object, { signal }: Post): Promise<undefined> {
  const answer = await postJson<{ ok: boolean; error: string }>(url, { ...message, ...NO_PREVIEWS }, signal);
  const word = answer.text.trim();
  // A webhook names its refusal in the body, whatever the status.
  if (!answer.ok) throw meaningOf(word) ? failure(word, answer) : errorOf(answer);
  if (word && word !== "ok" && !answer.body.ok) throw failure(answer.body.error ?? word, answer);
}

/** One of the Web API's methods that post. */
export async function callSlack(entry: SlackEntry, method: string, body: object, signal: AbortSignal): Promise<Posted> {
  type Body = { ok: boolean; error: string; channel: string; ts: string };
  const answer = await postJson<Body>(methodUrl(entry, method), body, signal, authorization(entry));
  if (!answer.ok) throw errorOf(answer);
  if (!answer.body.ok) throw failure(answer.body.error ?? answer.text, answer);
  return { chat: answer.body.channel, postId: answer.body.ts };
}

/** If the thread is locked or gone, the post goes to its channel. */
export async function postAsBot(entry: SlackEntry, message: object, { target, signal }: Post): Promise<Posted> {
  const body = { ...message, ...NO_PREVIEWS, channel: target.chat ?? entry.channel };
  try {
    return await callSlack(entry, "chat.postMessage", { ...body, thread_ts: target.thread }, signal);
  } catch (error) {
    if (!target.thread || !NO_THREAD.test(RouseError.from(error).code)) throw error;
    return callSlack(entry, "chat.postMessage", body, signal);
  }
}

/** A thread's first post, as Slack gives it. */
export async function threadStart(
  entry: SlackEntry,
  channel: string,
  ts: string,
  signal: AbortSignal,
): Promise<unknown> {
  const url = methodUrl(entry, `conversations.replies?${new URLSearchParams({ channel, ts, limit: "1" })}`);
  const answer = await request(url, { headers: authorization(entry), signal });
  const { messages, error } = withJson<{ messages: unknown[]; error: string }>(answer).body;
  if (!messages) throw failure(error ?? "", answer);
  return messages[0];
}

const methodUrl = ({ apiUrl = "https://slack.com" }: SlackEntry, method: string): URL =>
  endpoint(apiUrl.replace(/\/api\/?$/, ""), `api/${method}`);

const authorization = ({ token }: SlackEntry): Record<string, string> => ({ authorization: `Bearer ${token}` });

const meaningOf = (error: string): Meaning | undefined => MEANINGS.find(([codes]) => codes.test(error))?.[1];

function failure(error: string, answer: Answer): RouseError {
  // Anything but one of Slack's codes means that the address is not Slack's.
  if (!/^\w+$/.test(error)) return errorOf(answer);
  const meaning = meaningOf(error) ?? { kind: "refused" };
  return serviceError(`slack_${error}`, `Slack answered ${error}`, answer, meaning);
}
