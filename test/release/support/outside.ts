import { startGoogle } from "../../stand-ins/google.ts";
import { scriptedModel } from "../../stand-ins/model.ts";
import { receiver, status } from "../../support/receiver.ts";

export const NODE_TOKEN = "node-token-0123456789";
export const MCP_TOKEN = "mcp-token-0123456789";

/** A prompt's own words: without its header line, the recent posts that an owner's turn quotes, or any fence. */
export const wordsOf = (prompt) =>
  prompt
    .replace(/^\[\w{3} \d+ \w{3} \d{4} .*\]\n+/, "")
    .replace(/Sent to your owner recently:\n⟦outside⟧.*?⟦\/outside⟧\s*/gs, "")
    .replace(/⟦\/?outside⟧/g, "");

/**
 * The services that a stored config names, on fresh ports, which `env` hands to it. The model answers "re: " and the
 * prompt, unless `turn` gives another step. `chat` may refuse a post, and the pager is down until `pager.isUp` is set.
 */
export async function startOutside({
  turn = (_text, _results) => undefined,
  chat: refuse = (_post) => undefined,
} = {}) {
  const model = await scriptedModel(({ text, results }) => turn(wordsOf(text), results) ?? `re: ${wordsOf(text)}`);
  const chat = await receiver("chat", refuse);
  const alerts = await receiver("alerts");
  const pager = await receiver("pager", () => (pager.isUp ? undefined : status(503, { "retry-after": "600" })));
  const quiet = await receiver("quiet");
  const google = await startGoogle();
  const env = {
    MODEL_URL: model.baseUrl,
    CHAT_URL: chat.channel.url,
    ALERTS_URL: alerts.channel.url,
    PAGER_URL: pager.channel.url,
    QUIET_URL: quiet.channel.url,
    GOOGLE_URL: google.entry().endpoints.api,
  };
  return { model, chat, alerts, pager, quiet, google, env };
}
