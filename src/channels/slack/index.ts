import { senders } from "../../services/signatures/senders.ts";
import type { ChannelKind } from "../kind.ts";
import { listenerFor } from "../kind.ts";
import { hearSlack } from "./hear.ts";
import type { SlackEntry } from "./schema.ts";
import { slackSchema } from "./schema.ts";
import { slackChannel } from "./send.ts";

export const slack: ChannelKind<SlackEntry> = {
  schema: slackSchema,
  create: slackChannel,
  listener: (entry) => listenerFor(entry, senders.slack, (payload) => hearSlack(payload, entry)),
};
