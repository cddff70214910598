import type { Sender } from "../../types/sender.ts";
import type { ChannelKind } from "../kind.ts";
import { listenerFor } from "../kind.ts";
import { telegramButtons, telegramPress } from "./buttons.ts";
import { downloadFromTelegram } from "./download.ts";
import { parseTelegramMessage } from "./hear.ts";
import type { TelegramEntry } from "./schema.ts";
import { telegramSchema } from "./schema.ts";
import { telegramChannel } from "./send.ts";

const sender: Sender = { proofs: [{ token: "header", header: "X-Telegram-Bot-Api-Secret-Token" }] };

export const telegram: ChannelKind<TelegramEntry> = {
  schema: telegramSchema,
  create: (entry) => ({ ...telegramChannel(entry), buttons: entry.owners && telegramButtons(entry) }),
  listener: (entry) =>
    listenerFor(entry, sender, {
      hear: (payload) => parseTelegramMessage(payload, entry),
      press: (payload) => telegramPress(payload, entry),
      download: (ref, limits) => downloadFromTelegram(entry, ref, limits),
    }),
};
