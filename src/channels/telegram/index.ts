import type { Sender } from "../../types/sender.ts";
import type { ChannelKind } from "../kind.ts";
import { listenerFor } from "../kind.ts";
import { hearTelegram } from "./hear.ts";
import type { TelegramEntry } from "./schema.ts";
import { telegramSchema } from "./schema.ts";
import { telegramChannel } from "./send.ts";

const sender: Sender = { proofs: [{ token: "header", header: "X-Telegram-Bot-Api-Secret-Token" }] };

export const telegram: ChannelKind<TelegramEntry> = {
  schema: telegramSchema,
  create: telegramChannel,
  listener: (entry) => listenerFor(entry, sender, hearTelegram),
};
