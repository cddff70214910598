import { ownCode, usable } from "../config/entries.ts";
import type { App } from "../types/app.ts";
import type { Channel } from "../types/channel.ts";
import { discordChannel } from "./discord.ts";
import { feishuChannel } from "./feishu.ts";
import { imessageChannel } from "./imessage.ts";
import { slackChannel } from "./slack/send.ts";
import { telegramChannel } from "./telegram/send.ts";
import { webhookChannel } from "./webhook.ts";

/** Throws when the channel is unknown or switched off. */
export function createChannel(app: App, id: string): Channel {
  const config = usable(app.config.channels, "channel", id);
  switch (config.type) {
    case "slack":
      return slackChannel(config);
    case "telegram":
      return telegramChannel(config);
    case "discord":
      return discordChannel(config);
    case "feishu":
      return feishuChannel(config);
    case "imessage":
      return imessageChannel(config);
    case "webhook":
      return webhookChannel(config);
    case "custom":
      return ownCode(app.extensions.channels, "channel", id);
  }
}
