import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import { channelSchema, checkListening, ownersField, threadsField } from "../kind.ts";

export const slackSchema = channelSchema("slack", {
  url: field.webhookUrl.optional().describe("An incoming webhook's URL."),
  token: field.secret(field.token).optional(),
  channel: field.setting().optional(),
  secret: field.secret(field.setting()).optional(),
  appToken: field
    .secret(field.matching(/^xapp-[!-~]+$/, 'an app-level token, which starts with "xapp-"'))
    .optional()
    .describe("`rouse serve` listens in Socket Mode, and needs no public address."),
  owners: ownersField,
  threads: threadsField,
  apiUrl: field.url.optional(),
}).superRefine(
  field.rule((slack) => {
    if (slack.url ? slack.token || slack.channel : !slack.token || !slack.channel)
      return 'needs either "url", or "token" and "channel"';
    if (slack.url && (slack.secret || slack.appToken)) return 'needs "token" and "channel" in place of "url" to listen';
    return checkListening(slack, "appToken", slack.appToken);
  }),
);

export type SlackEntry = EntryOf<typeof slackSchema>;
