import { RouseError } from "../../lib/errors.ts";
import type { GmailClient, MimeNode, Sender } from "./client.ts";
import { addressesIn } from "./headers.ts";
import { sameName } from "./names.ts";

/** `From` comes first, for an answer to the owner's own mail. `Delivered-To` has a list's member or a blind copy. */
const OWN_ADDRESS_IN = ["from", "to", "cc", "delivered-to"];

export type SendersOf = (gmail: GmailClient) => Promise<Sender[]>;

/** Caches the senders of each account, since a turn has few requests. */
export function senderCache(): SendersOf {
  const known = new Map<string, Sender[]>();
  return async (gmail) => {
    const senders = known.get(gmail.account.refreshToken) ?? (await gmail.senders());
    known.set(gmail.account.refreshToken, senders);
    return senders;
  };
}

/** The account's own address in the mail that is answered. */
export async function senderOfAnswer(senders: Sender[], answered?: MimeNode): Promise<Sender | undefined> {
  const addresses = await addressesIn(answered, OWN_ADDRESS_IN);
  return addresses.flatMap((address) => senders.filter(({ sendAsEmail }) => sameName(sendAsEmail, address)))[0];
}

/** Gmail would replace any other address with its default one, and say nothing. */
export function senderNamed(senders: Sender[], address: string): Sender {
  const sender = senders.find(({ sendAsEmail }) => sameName(sendAsEmail, address));
  if (sender) return sender;
  const known = senders.map(({ sendAsEmail }) => sendAsEmail).join(", ");
  throw new RouseError("gmail_sender", `this account cannot send as ${address}, only as ${known}`);
}
