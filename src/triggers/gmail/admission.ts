import type { Mail } from "../../services/gmail/mail.ts";
import type { Admission, Arrival } from "../kind.ts";
import { render } from "../template.ts";
import { matchRule } from "./rules.ts";
import type { GmailEntry } from "./schema.ts";
import { gmailList } from "./schema.ts";

export interface MailArrival extends Arrival {
  scope: { mail: Mail & { body?: string } };
  labelIds: string[];
}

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

  screen(entry, { scope, labelIds }) {
    // The body is fetched only once a rule has matched, so no rule sees it.
    const { body, ...mail } = scope.mail;
    const { rule } = matchRule(entry, mail, labelIds);
    return rule ? { matched: true, rule } : { matched: false, reason: "no rule matches" };
  },
};
