import type { Mail } from "../../services/gmail/mail.ts";
import { findLabel, sameName } from "../../services/gmail/names.ts";
import type { Verdict } from "../filter.ts";
import type { Gmail, GmailEntry, GmailRule } from "./schema.ts";

const NEVER = ["DRAFT", "SPAM", "TRASH"];

/** The ids of the labels that rules look in, and the names that the account does not have. */
export async function ruleLabels(gmail: Gmail): Promise<{ ids: string[]; unknown: string[] }> {
  const ids = new Set(["INBOX"]);
  const unknown: string[] = [];
  for (const { label } of gmail.account.rules ?? []) {
    if (!label || sameName(label, "INBOX")) continue;
    const found = findLabel(await gmail.labels(), label);
    if (found) ids.add(found.id);
    else unknown.push(label);
  }
  return { ids: [...ids], unknown };
}

/** Stops the mail that no rule may match. */
export function screenLabels({ ownMail }: GmailEntry, labelIds: string[]): Verdict {
  const never = labelIds.find((id) => NEVER.includes(id));
  if (never) return { matched: false, reason: `mail in ${never} wakes no one` };
  if (!labelIds.includes("SENT") || (ownMail && labelIds.includes("INBOX"))) return { matched: true };
  return { matched: false, reason: "the account sent it; ownMail lets in what it sends to itself" };
}

/** A rule's conditions, but for `when`. */
export function fitsMail(
  { from, to, subject, label = "INBOX" }: Pick<GmailRule, "from" | "to" | "subject" | "label" | "when">,
  mail: Mail,
  labelIds: string[],
): boolean {
  const has = (text: string, wanted = ""): boolean => text.toLowerCase().includes(wanted.toLowerCase());
  if (![...labelIds, ...mail.labels].some((name) => sameName(name, label))) return false;
  return has(mail.from, from) && has(mail.to, to) && has(mail.subject, subject);
}
