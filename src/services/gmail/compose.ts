import { toBase64, utf8 } from "../../lib/bytes.ts";
import type { Sender } from "./client.ts";

interface Mail {
  from?: Sender;
  to: string[];
  cc?: string[];
  subject?: string;
  body: string;
  inReplyTo?: string;
  references?: string[];
}

const FOLD = "\r\n ";
/** In bytes. As base64 they make a line of 76 characters. */
const LINE = 57;

/** Anything but short, plain ASCII becomes encoded words (RFC 2047), which can hold no line break. */
function headerText(text: string): string {
  if (/^[ -~]{0,900}$/.test(text) && !text.includes("=?")) return text;
  return (text.match(/.{1,10}/gsu) ?? []).map((piece) => `=?UTF-8?B?${toBase64(utf8(piece))}?=`).join(FOLD);
}

function mailboxOf({ sendAsEmail, displayName }: Sender): string {
  if (!displayName) return sendAsEmail;
  const encoded = headerText(displayName);
  return `${encoded === displayName ? JSON.stringify(displayName) : encoded} <${sendAsEmail}>`;
}

function base64Lines(text: string): string[] {
  const bytes = utf8(text);
  return Array.from({ length: Math.ceil(bytes.length / LINE) }, (_, at) =>
    toBase64(bytes.subarray(at * LINE, (at + 1) * LINE)),
  );
}

/** A plain-text mail in base64url, as Gmail takes it. Gmail adds the date, the id and a missing sender. */
export function compose({ from, to, cc, subject = "", body, inReplyTo, references }: Mail): string {
  const headers = {
    From: from && mailboxOf(from),
    To: to.join(`,${FOLD}`),
    Cc: cc?.join(`,${FOLD}`),
    Subject: headerText(subject),
    "In-Reply-To": inReplyTo,
    References: references?.join(FOLD),
    "MIME-Version": "1.0",
    "Content-Type": "text/plain; charset=UTF-8",
    "Content-Transfer-Encoding": "base64",
  };
  const head = Object.entries(headers).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  const mail = [...head, "", ...base64Lines(body.replace(/\r?\n/g, "\r\n"))].join("\r\n");
  return btoa(mail).replaceAll("+", "-").replaceAll("/", "_");
}
