import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";

/** The fields of a `gmail` entry that open the account. The trigger adds its own. */
export const accountFields = {
  userId: field.setting().describe("The mailbox's address."),
  clientId: field.token,
  clientSecret: field.secret(field.token),
  refreshToken: field.secret(field.token),
  endpoints: field
    .object({ api: field.url.optional(), token: field.url.optional(), jwks: field.url.optional() })
    .optional(),
};

export const accountList = { key: "gmail", schema: field.object({ id: field.id, ...accountFields }) };

export type GmailAccount = EntryOf<typeof accountList.schema>;
