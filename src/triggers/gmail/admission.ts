import type { Mail } from "../../services/gmail/mail.ts";
import type { Admission, Arrival } from "../kind.ts";
import { render } from "../template.ts";
import { fitsMail, screenLabels } from "./rules.ts";
import type { GmailEntry } from "./schema.ts";
import { gmailList } from "./schema.ts";

export interface MailArrival extends Arrival {
  scope: { mail: Mail & { body?: string } };
  labelIds: string[];
}

const USES_BODY = /\bmail\W+body\b|\{\s*mail\s*\}/;

const DEFAULT_TEMPLATE = `A new mail has arrived. Deal with it as your instructions say.
Id: {mail.id}
From: {mail.from}
Subject: {mail.subject}
Snippet: {mail.snippet}`;

export const gmailAdmission: Admission<GmailEntry, MailArrival> = {
  name: "gmail",
  list: gmailList,
  trust: "outside",
  label: ({ id }) => ({ id: `gmail-pubsub:${id}`, channel: "internal:gmail-pubsub" }),
  defaultText: (_, { scope }) => render(DEFAULT_TEMPLATE, scope),
  screen: (entry, { labelIds }) => screenLabels(entry, labelIds),
  fits: (rule, { scope, labelIds }) => fitsMail(rule, scope.mail, labelIds),

  // The body is fetched only once a rule has matched, so no rule sees it.
  filterScope({ scope }) {
    const { body, ...mail } = scope.mail;
    return { mail };
  },

  lacks(entry, { scope }, rule) {
    const isUsed = USES_BODY.test(rule?.messageTemplate ?? entry.messageTemplate ?? "");
    return isUsed && scope.mail.body === undefined ? "the mail's body" : undefined;
  },
};
