import { RouseError } from "../../lib/errors.ts";
import { GmailClient } from "../../services/gmail/client.ts";
import { startCursor } from "./history.ts";
import { ruleLabels } from "./rules.ts";
import type { GmailEntry } from "./schema.ts";

/** Signs in as a first sync would, and discards the cursor. */
export async function examineMailbox(entry: GmailEntry): Promise<void> {
  const gmail = new GmailClient(entry);
  await startCursor(gmail);
  const [label] = (await ruleLabels(gmail)).unknown;
  if (label === undefined) return;
  throw new RouseError("unknown_label", `a rule names the label "${label}", which the mailbox lacks`, {
    fix: "make the label in Gmail, or correct the rule",
  });
}
