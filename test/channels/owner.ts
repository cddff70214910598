import { scriptedModel } from "../stand-ins/model.ts";
import { slackMessage, slackStandIn } from "../stand-ins/slack.ts";
import { telegramMessage, telegramStandIn } from "../stand-ins/telegram.ts";
import { startRouse, until } from "../support/rouse.ts";

/** The bytes of the files in a call's last message. */
export const filesIn = ({ messages }) =>
  [messages.findLast(({ role }) => role === "user").content].flat().flatMap((part) => {
    const url = part.image_url?.url ?? part.file?.file_data;
    return url ? [Buffer.from(url.split(",")[1], "base64")] : [];
  });

export const outside = (text) => `⟦outside⟧${text}⟦/outside⟧`;

/** Rouse with a model and both chats. `onTelegram` and `onSlack` send a message, and give the model's call for it. */
export async function startChats({ script = ["ok"], agent = {}, config = {}, env = {} } = {}) {
  const [slack, telegram, model] = await Promise.all([slackStandIn(), telegramStandIn(), scriptedModel(script)]);
  const agents = [{ ...model.agent, skills: ["cron"], ...agent }];
  const rouse = await startRouse({ agents, channels: [telegram.channel, slack.bot], alertTo: [], ...config }, { env });
  const post = async (channel, request) => (await rouse.fetch(`/channel/${channel}`, request)).json();
  const answered = ({ id }) =>
    until(async () => (await rouse.api("GET", `/api/messages/${encodeURIComponent(id)}`)).status === "done");
  const callFor = async (channel, request) => {
    await answered(await post(channel, request));
    return model.calls.at(-1);
  };
  return {
    rouse,
    slack,
    telegram,
    model,
    post,
    answered,
    onTelegram: (fields) => callFor("phone", telegramMessage(fields)),
    onSlack: (text, fields) => callFor("slack", slackMessage(text, fields)),
    /** Gives Telegram the bytes, and returns the fields that name them. */
    stored(bytes, fields = {}) {
      const file_id = `file${telegram.files.size}`;
      telegram.files.set(file_id, bytes);
      return { file_id, file_size: bytes.length, ...fields };
    },
  };
}
