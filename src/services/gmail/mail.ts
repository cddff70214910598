import { fromBase64 } from "../../lib/bytes.ts";
import { clip } from "../../lib/text.ts";
import type { GmailClient, GmailMessage, MimeNode } from "./client.ts";

/** What rules, templates and the skill see of a mail. */
export interface Mail {
  id: string;
  threadId: string;
  from: string;
  to: string;
  subject: string;
  snippet: string;
  labels: string[];
}

const MAX_BODY = 20_000;
/** A larger mail is mostly attachments, which `raw` would bring along. */
const MAX_RAW_BYTES = 1_000_000;
const SYSTEM_LABEL = /^[A-Z_]+$/;

export async function summarize(gmail: GmailClient, message: GmailMessage): Promise<Mail> {
  const { decodeWords } = await import("postal-mime");
  const { id, threadId, labelIds = [], snippet = "", payload } = message;
  const header = (wanted: string): string =>
    decodeWords(payload?.headers?.find(({ name }) => name.toLowerCase() === wanted)?.value ?? "");
  const named = labelIds.every((label) => SYSTEM_LABEL.test(label)) ? [] : await gmail.labels();
  return {
    id,
    threadId,
    from: header("from"),
    to: header("to"),
    subject: header("subject"),
    snippet: await htmlToText(snippet.replaceAll("<", "&lt;")),
    labels: labelIds.map((labelId) => named.find((label) => label.id === labelId)?.name ?? labelId),
  };
}

/** The mail's readable text. One that cannot be parsed gives its snippet. */
export async function readMailText(
  gmail: GmailClient,
  { id, sizeEstimate }: GmailMessage,
  { snippet }: Mail,
): Promise<string> {
  const message = await gmail.message(id, sizeEstimate > MAX_RAW_BYTES ? "full" : "raw");
  const text = await textOf(message).catch(() => "");
  return clip(text.trim() || snippet, MAX_BODY);
}

async function textOf({ raw, payload = {} }: GmailMessage): Promise<string> {
  const { default: PostalMime } = await import("postal-mime");
  const { text, html } = raw
    ? await PostalMime.parse(fromBase64(raw))
    : { text: textIn(payload, "text/plain"), html: textIn(payload, "text/html") };
  return text?.trim() || htmlToText(html ?? "");
}

/** Gmail has turned these parts into UTF-8, whatever charset their headers name. */
function textIn({ mimeType, filename, body, parts = [] }: MimeNode, wanted: string): string {
  if (filename) return "";
  if (mimeType === wanted) return new TextDecoder().decode(fromBase64(body?.data ?? ""));
  return parts.map((child) => textIn(child, wanted)).join("\n");
}

async function htmlToText(html: string): Promise<string> {
  const { convert } = await import("html-to-text");
  return convert(html, {
    wordwrap: false,
    limits: { maxInputLength: MAX_RAW_BYTES, maxDepth: 200 },
    selectors: [
      { selector: "img", format: "skip" },
      { selector: "a", options: { hideLinkHrefIfSameAsText: true } },
      // Mail is laid out in tables, whose cells would otherwise run together.
      ...["td", "th"].map((selector) => ({ selector, format: "block" })),
    ],
  });
}
