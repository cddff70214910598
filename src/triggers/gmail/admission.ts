import { enclosed, unread } from "../../lib/file-notes.ts";
import { type MarkedText, own } from "../../lib/text.ts";
import type { Attachment } from "../../services/gmail/attachments.ts";
import type { Mail } from "../../services/gmail/mail.ts";
import { mayBeReadable } from "../../types/file.ts";
import type { Rule } from "../../types/trigger.ts";
import type { Admission, Arrival } from "../kind.ts";
import { render } from "../template.ts";
import { fitsMail, screenLabels } from "./rules.ts";
import type { GmailEntry } from "./schema.ts";
import { gmailList } from "./schema.ts";

export interface MailArrival extends Arrival {
  scope: { mail: Mail & { body?: string } };
  labelIds: string[];
  attachments?: Attachment[];
}

const MAX_NAMED = 20;
const USES_BODY = /\bmail\W+body\b|\{\s*mail\s*\}/;
const USES_REPLY_TO = /\bmail\W+replyTo\b|\{\s*mail\s*\}/;

const defaultTemplate = ({ replyTo }: Mail): string => `A new mail has arrived. Deal with it as your instructions say.
Id: {mail.id}
From: {mail.from}${replyTo ? "\nReply-To: {mail.replyTo}" : ""}
Subject: {mail.subject}
Snippet: {mail.snippet}`;

export const gmailAdmission: Admission<GmailEntry, MailArrival> = {
  name: "gmail",
  list: gmailList,
  trust: "outside",
  label: ({ id }) => ({ id: `gmail-pubsub:${id}`, channel: "internal:gmail-pubsub" }),
  defaultText: (_, { scope }) => render(defaultTemplate(scope.mail), scope),
  handling: (entry, { scope: { mail } }) => ({ accounts: [entry.id], mail: { id: mail.id, thread: mail.threadId } }),
  screen: (entry, { labelIds }) => screenLabels(entry, labelIds),
  isEcho: ({ labelIds }) => labelIds.includes("SENT") || labelIds.includes("DRAFT"),
  fits: (rule, { scope, labelIds }) => fitsMail(rule, scope.mail, labelIds),

  // The body is fetched only once a rule has matched, so no rule sees it.
  filterScope({ scope }) {
    const { body, ...mail } = scope.mail;
    return { mail };
  },

  lacks(entry, arrival, rule) {
    if (lacksBody(entry, arrival, rule)) return "the mail's body";
    return entry.attachments && !arrival.attachments ? "the mail's attachments" : undefined;
  },
  enclosures(entry, { id: mail, scope, attachments = [] }) {
    const notes: MarkedText[] = hidesReplyTo(entry, scope.mail) ? [render("Reply-To: {mail.replyTo}", scope)] : [];
    if (!entry.attachments) return notes.length > 0 ? { notes, files: [] } : undefined;
    const named = attachments.slice(0, MAX_NAMED);
    notes.push(...named.map((file) => (mayBeReadable(file) ? enclosed : unread)("A file", file.name)));
    if (attachments.length > MAX_NAMED) notes.push(own(`[and ${attachments.length - MAX_NAMED} more files]`));
    return { notes, files: named.filter(mayBeReadable).map((file) => ({ ...file, account: entry.id, mail })) };
  },
};

/** A turn that can answer the mail must know where answers go, also if a template leaves that out. */
function hidesReplyTo(entry: GmailEntry, { replyTo }: Mail): boolean {
  if (!replyTo || !entry.skills?.includes("gmail-send")) return false;
  return [entry, ...(entry.rules ?? [])].some(
    ({ messageTemplate }) => messageTemplate && !USES_REPLY_TO.test(messageTemplate),
  );
}

export const lacksBody = (entry: GmailEntry, { scope }: MailArrival, rule?: Rule): boolean =>
  USES_BODY.test(rule?.messageTemplate ?? entry.messageTemplate ?? "") && scope.mail.body === undefined;
