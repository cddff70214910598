import * as z from "zod";
import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import { channelSchema, checkListening, ownersField, threadsField } from "../kind.ts";

export const telegramSchema = channelSchema("telegram", {
  token: field.secret(field.matching(/^[\w:-]+$/, "a bot's token, as BotFather gives it")),
  chatId: field.chatId,
  secret: field.secret(field.matching(/^[\w-]{1,256}$/, 'up to 256 letters, digits, "-" and "_"')).optional(),
  poll: z.boolean().optional().describe("`rouse serve` fetches your messages, and needs no public address."),
  owners: ownersField,
  threads: threadsField,
  apiUrl: field.url.optional(),
}).superRefine(field.rule((telegram) => checkListening(telegram, "poll", telegram.poll)));

export type TelegramEntry = EntryOf<typeof telegramSchema>;
