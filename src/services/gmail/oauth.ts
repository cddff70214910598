import { type Answer, errorOf } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import type { GmailAccount } from "./account.ts";

export type Send = (url: string, init: RequestInit) => Promise<Answer>;

export interface Grant {
  access_token: string;
  expires_in: number;
  refresh_token?: string;
  refresh_token_expires_in?: number;
  scope?: string;
}

export const consentAgain = ({ id }: GmailAccount): string => `run "rouse gmail auth ${id}" and store the new token`;

/** Trades a refresh token or a consent code for an access token. */
export async function requestGrant(account: GmailAccount, fields: Record<string, string>, send: Send): Promise<Grant> {
  const answer = await send(account.endpoints?.token ?? "https://oauth2.googleapis.com/token", {
    method: "POST",
    body: new URLSearchParams({ client_id: account.clientId, client_secret: account.clientSecret, ...fields }),
  });
  if (answer.ok) return JSON.parse(answer.text);
  if (answer.text.includes("invalid_grant")) {
    const cause = "Google's consent has expired or was revoked (invalid_grant); in Testing it lasts only 7 days";
    throw new RouseError("gmail_revoked", cause, { kind: "setup", fix: consentAgain(account) });
  }
  const { message, details } = errorOf(answer);
  if (answer.status !== 400 && answer.status !== 401) {
    throw new RouseError("gmail_sign_in", `Google's sign-in answered ${message}`, { ...details, kind: "unavailable" });
  }
  throw new RouseError("gmail_client", `Google refused the OAuth client: ${message}`, {
    kind: "setup",
    fix: `check clientId and clientSecret of the gmail entry "${account.id}"`,
  });
}
