import type { JsonObjectNode } from "@croct/json5-parser";
import * as z from "zod";
import { askSlack } from "../../channels/slack/api.ts";
import { RouseError } from "../../lib/errors.ts";
import { MINUTE, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { MAIN_SESSION } from "../../types/message.ts";
import { type ApiOptions, apiList } from "../api.ts";
import { listenToSlack } from "../listen/slack.ts";
import { messagesPath } from "../messages.ts";
import { print } from "../output.ts";
import { removeKey } from "./json5.ts";
import { ensureOwner, type PrivateMessage } from "./pairing.ts";
import { refusal } from "./questions.ts";
import { retry } from "./retry.ts";
import type { Chat, Setup } from "./types.ts";

/** In Socket Mode for both hosts, since the owner is paired before any Worker has an address. */
const MANIFEST = {
  display_information: { name: "Rouse" },
  features: {
    bot_user: { display_name: "Rouse" },
    app_home: { messages_tab_enabled: true, messages_tab_read_only_enabled: false },
  },
  oauth_config: {
    scopes: {
      bot: ["chat:write", "files:read", "reactions:write", "im:history", "channels:history", "groups:history"],
    },
  },
  settings: {
    socket_mode_enabled: true,
    interactivity: { is_enabled: true },
    event_subscriptions: { bot_events: ["message.im", "message.channels", "message.groups"] },
  },
};

const NEW_APP = `https://api.slack.com/apps?new_app=1&manifest_json=${encodeURIComponent(JSON.stringify(MANIFEST))}`;

const SECRETS = {
  token: {
    name: "SLACK_BOT_TOKEN",
    label: "Slack app's bot token",
    help: `Create the app with this link, and then choose Install App to get its bot token:\n\n${NEW_APP}\n`,
    form: /^xoxb-/,
    formInWords: "it must start with xoxb-",
    method: "auth.test",
  },
  appToken: {
    name: "SLACK_APP_TOKEN",
    label: "Slack app's app-level token",
    help: "Under Basic Information, generate an app-level token with the scope connections:write.",
    form: /^xapp-/,
    formInWords: "it must start with xapp-",
    method: "apps.connections.open",
  },
  // Only a message from Slack can prove this one.
  secret: {
    name: "SLACK_SIGNING_SECRET",
    label: "Slack app's signing secret",
    help: "The signing secret is under Basic Information, among the App Credentials.",
    form: /^[0-9a-f]{32}$/,
    formInWords: "it must be 32 digits and letters from a to f",
    method: undefined,
  },
};

export async function setUpSlack(setup: Setup, entry: JsonObjectNode): Promise<Chat> {
  const { options, host, draft, questions } = setup;
  const id = String(entry.toJSON().id);
  const apiUrl = options.slackApiUrl ?? draft.setting(entry, "apiUrl");
  const call = (token: string, method: string, params: Record<string, string> = {}): Promise<unknown> =>
    withTimeout(30 * SECOND, (signal) => askSlack({ apiUrl }, token, method, params, signal));
  function ask(key: keyof typeof SECRETS): Promise<string> {
    const { form, formInWords, method, ...question } = SECRETS[key];
    return questions.secret({
      ...question,
      given: draft.given(question.name, entry, key),
      async check(secret) {
        if (!form.test(secret)) throw refusal(formInWords);
        if (method) await call(secret, method);
        return secret;
      },
    });
  }

  const hadWebhook = entry.has("secret");
  const [kept, dropped] = host === "local" ? (["appToken", "secret"] as const) : (["secret", "appToken"] as const);
  const token = await ask("token");
  draft.setSecret(entry, "token", SECRETS.token.name, token);
  const proof = await ask(kept);
  draft.setSecret(entry, kept, SECRETS[kept].name, proof);

  await ensureOwner(draft, entry, "channel", {
    async connect() {
      const appToken = kept === "appToken" ? proof : await ask("appToken");
      // It stays in .dev.vars, for a later move to this machine.
      draft.setSecret(entry, "appToken", SECRETS.appToken.name, appToken);
      return (receiver) => listenToSlack({ appToken, apiUrl }, receiver);
    },
    invite: (code) => `In Slack, open Rouse under Apps, and send it this code:\n\n${code}`,
    read: privateMessage,
    lacks: async (channel) =>
      channel.startsWith("D") &&
      call(token, "conversations.history", { channel, limit: "1" }).then(
        () => false,
        ({ code }: RouseError) => code === "slack_channel_not_found",
      ),
  });
  removeKey(entry, dropped);
  if (options.slackApiUrl) entry.set("apiUrl", options.slackApiUrl);

  return {
    id,
    name: "the app Rouse on Slack",
    async finish(api) {
      const earlier = await heardFrom(api, id);
      const isRouted = host === "local" ? !hadWebhook : hadWebhook && earlier.length > 0;
      if (isRouted) return;
      print(host === "local" ? SOCKET_STEPS : webhookSteps(`${api.url}/channel/${id}`));
      await awaitMessage(api, id, earlier);
    },
  };
}

const SOCKET_STEPS =
  "\nOpen your app at https://api.slack.com/apps, switch on Socket Mode, and write anything to the app.";

const webhookSteps = (url: string): string => `
Open your app at https://api.slack.com/apps, and:
  1. Under Socket Mode, switch it off.
  2. Under Event Subscriptions, and under Interactivity & Shortcuts, save this Request URL:
     ${url}
  3. In Slack, write anything to the app.`;

/** The ids of the latest messages that came from the channel. */
async function heardFrom(api: ApiOptions, channel: string): Promise<string[]> {
  const messages = await apiList<{ id: string }>(api, messagesPath(MAIN_SESSION), "messages", { limit: 20 });
  return messages.map(({ id }) => id).filter((id) => id.startsWith(`${channel}:`));
}

function awaitMessage(api: ApiOptions, channel: string, earlier: string[]): Promise<void> {
  const unheard = new RouseError("unheard", "no message has come from Slack", {
    fix: "check those steps and Slack's secrets in .dev.vars, and run `npx rouse setup` again",
  });
  const look = async (): Promise<void> => {
    if ((await heardFrom(api, channel)).every((id) => earlier.includes(id))) throw unheard;
  };
  return retry("your message", look, () => true, 15 * MINUTE);
}

const directMessage = z.object({
  event: z.object({
    channel_type: z.literal("im"),
    bot_id: z.null().optional(),
    user: z.string(),
    channel: z.string(),
    text: z.string(),
  }),
});

function privateMessage(payload: unknown): PrivateMessage | undefined {
  const event = directMessage.safeParse(payload).data?.event;
  return event && { user: event.user, chat: event.channel, text: event.text };
}
