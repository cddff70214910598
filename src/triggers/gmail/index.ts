import { usable } from "../../config/entries.ts";
import { attachmentsIn } from "../../services/gmail/attachments.ts";
import { GmailClient } from "../../services/gmail/client.ts";
import { readMail } from "../../services/gmail/text.ts";
import type { TriggerKind } from "../kind.ts";
import type { MailArrival } from "./admission.ts";
import { gmailAdmission } from "./admission.ts";
import { examineMailbox } from "./examine.ts";
import { receivePush } from "./receive.ts";
import type { GmailEntry } from "./schema.ts";

export const gmail: TriggerKind<GmailEntry, MailArrival> = {
  ...gmailAdmission,
  routes: [{ method: "post", path: "/gmail/:id", handle: receivePush }],
  examine: examineMailbox,
  async complete(entry, arrival) {
    const { mail } = arrival.scope;
    const client = new GmailClient(usable([entry], "gmail", entry.id));
    const { body } = await readMail(client, await client.message(mail.id, "metadata"), mail.snippet);
    const attachments = entry.attachments ? attachmentsIn((await client.message(mail.id, "full")).payload) : undefined;
    return { ...arrival, attachments, scope: { mail: { ...mail, body } } };
  },
  catchUp: ({ id }, app) => app.object("mailbox", id).catchUp(),
  // Disabled accounts get the tick too: they may have pushes to stop.
  tick: (entries, app) => entries.map(({ id }) => app.object("mailbox", id).tick()),
  status: (entries) => entries.map((entry) => ({ ...entry, detail: entry.pubsubTopicName ? "push" : "polling" })),
};
