import type { Mail } from "../../services/gmail/mail.ts";
import { findLabel, sameName } from "../../services/gmail/names.ts";
import { testFilter } from "../filter.ts";
import type { Gmail, GmailEntry, GmailRule } from "./schema.ts";

const NEVER = ["DRAFT", "SPAM", "TRASH"];

const rulesOf = ({ rules }: GmailEntry): GmailRule[] => (rules?.length ? rules : [{}]);

/** The ids of the labels that rules look in, and the names that the account does not have. */
export async function ruleLabels(gmail: Gmail): Promise<{ ids: string[]; unknown: string[] }> {
  const ids = new Set(["INBOX"]);
  const unknown: string[] = [];
  for (const { label } of rulesOf(gmail.account)) {
    if (!label || sameName(label, "INBOX")) continue;
    const found = findLabel(await gmail.labels(), label);
    if (found) ids.add(found.id);
    else unknown.push(label);
  }
  return { ids: [...ids], unknown };
}

/** The first rule that holds, and why any `when` before it threw. */
export function matchRule(account: GmailEntry, mail: Mail, labelIds: string[]): { rule?: GmailRule; errors: string[] } {
  const errors: string[] = [];
  const isUnwantedOwn = labelIds.includes("SENT") && !(account.ownMail && labelIds.includes("INBOX"));
  if (isUnwantedOwn || labelIds.some((id) => NEVER.includes(id))) return { errors };
  const has = (text: string, wanted = ""): boolean => text.toLowerCase().includes(wanted.toLowerCase());
  const rule = rulesOf(account).find(({ from, to, subject, label = "INBOX", when }, index) => {
    if (![...labelIds, ...mail.labels].some((name) => sameName(name, label))) return false;
    if (!has(mail.from, from) || !has(mail.to, to) || !has(mail.subject, subject)) return false;
    const { matched, threw, reason } = testFilter(when, { mail });
    if (threw) errors.push(`rules[${index}].when: ${reason}`);
    return matched;
  });
  return { rule, errors };
}
