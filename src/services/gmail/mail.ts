import { htmlToText } from "../../lib/html.ts";
import type { GmailClient, GmailMessage } from "./client.ts";
import { headerOf } from "./headers.ts";

/** What rules, templates and the skill see of a mail. */
export interface Mail {
  id: string;
  threadId: string;
  from: string;
  /** Where answers go, if not to `from`. */
  replyTo: string;
  to: string;
  cc: string;
  subject: string;
  snippet: string;
  labels: string[];
}

const SYSTEM_LABEL = /^[A-Z_]+$/;

export async function summarize(gmail: GmailClient, message: GmailMessage): Promise<Mail> {
  const { id, threadId, labelIds = [], snippet = "", payload } = message;
  const named = labelIds.every((label) => SYSTEM_LABEL.test(label)) ? [] : await gmail.labels();
  return {
    id,
    threadId,
    from: await headerOf(payload, "from"),
    replyTo: await headerOf(payload, "reply-to"),
    to: await headerOf(payload, "to"),
    cc: await headerOf(payload, "cc"),
    subject: await headerOf(payload, "subject"),
    snippet: await htmlToText(snippet.replaceAll("<", "&lt;")),
    labels: labelIds.map((labelId) => named.find((label) => label.id === labelId)?.name ?? labelId),
  };
}
