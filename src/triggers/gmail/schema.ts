import * as z from "zod";
import type { EntryOf, List } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import { accountFields, accountList } from "../../services/gmail/account.ts";
import type { GmailClient } from "../../services/gmail/client.ts";
import { filterField, outsideFields, ruleFields } from "../fields.ts";

const ROOTS = ["mail"];

const ruleSchema = field.object({
  from: field.setting().optional(),
  to: field.setting().optional(),
  subject: field.setting().optional(),
  label: field.setting().optional(),
  ...ruleFields(ROOTS),
  when: filterField(ROOTS)
    .superRefine(field.rule((when) => /\bmail\.body\b/.test(when) && "a rule cannot see mail.body; use mail.snippet"))
    .optional(),
});

const gmailSchema = field
  .object({
    ...outsideFields(ROOTS),
    ...accountFields,
    pubsubTopicName: field.setting().optional(),
    pushServiceAccount: field.setting().optional(),
    gcpProjectId: field.setting().optional(),
    subscriptionName: field.setting().optional(),
    audience: field.setting().optional(),
    ownMail: z
      .boolean()
      .optional()
      .describe("Mail from this account to itself counts too, as a contact form sends it."),
    attachments: z
      .boolean()
      .optional()
      .describe("Names a mail's attachments, and shows a model its pictures and PDFs."),
    rules: z.array(ruleSchema).optional(),
  })
  .superRefine(
    field.rule(
      (entry) => entry.pubsubTopicName && !entry.pushServiceAccount && "is missing; push needs it",
      "pushServiceAccount",
    ),
  )
  .superRefine(
    field.rule(
      ({ pubsubTopicName: topic, gcpProjectId }) =>
        topic &&
        !gcpProjectId &&
        !/^projects\/|\$\{/.test(topic) &&
        "must be projects/PROJECT/topics/TOPIC, unless gcpProjectId is set",
      "pubsubTopicName",
    ),
  );

export type GmailEntry = EntryOf<typeof gmailSchema>;
/** A client for the account of such an entry. */
export type Gmail = GmailClient<GmailEntry>;
export type GmailRule = z.output<typeof ruleSchema>;

export const gmailList: List<GmailEntry> = {
  key: accountList.key,
  about: "Mailboxes whose new mail wakes the agent.",
  schema: gmailSchema,
};

/** The topic as Google names it; `undefined` for an account that polls. */
export function topicOf({ pubsubTopicName: name, gcpProjectId }: GmailEntry): string | undefined {
  return !name || name.startsWith("projects/") ? name : `projects/${gcpProjectId}/topics/${name}`;
}
