import { senders } from "../../services/signatures/senders.ts";
import type { ChannelKind } from "../kind.ts";
import { listenerFor } from "../kind.ts";
import { slackButtons, slackPress } from "./buttons.ts";
import { downloadFromSlack } from "./download.ts";
import { parseSlackMessage } from "./hear.ts";
import type { SlackEntry } from "./schema.ts";
import { slackSchema } from "./schema.ts";
import { slackChannel } from "./send.ts";

export const slack: ChannelKind<SlackEntry> = {
  schema: slackSchema,
  create: (entry) => ({ ...slackChannel(entry), buttons: entry.owners && slackButtons(entry) }),
  listener: (entry) =>
    listenerFor(entry, senders.slack, {
      hear: (payload) => parseSlackMessage(payload, entry),
      press: slackPress,
      download: (ref, limits) => downloadFromSlack(entry, ref, limits),
    }),
};
