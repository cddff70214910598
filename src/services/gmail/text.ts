import { fromBase64 } from "../../lib/bytes.ts";
import { RouseError } from "../../lib/errors.ts";
import { htmlToText } from "../../lib/html.ts";
import { clip } from "../../lib/text.ts";
import type { FileInfo } from "../../types/file.ts";
import type { GmailClient, GmailMessage, MimeNode } from "./client.ts";
import { fromPayload, fromRaw, type ParsedMail, type Part } from "./parts.ts";

const MAX_TEXT = 20_000;
/** A larger mail is mostly attachments, which `raw` would bring along. */
const MAX_RAW_BYTES = 1_000_000;
/** The parts of a large mail that Gmail holds back are a request each. In base64, one still fits an answer. */
const MAX_FETCHED = 6;
const MAX_FETCHED_BYTES = 6_000_000;
/** How many mails in all are read inside one. */
const MAX_FORWARDED = 10;
const MAX_LISTED = 50;
/** The most words that a plain version takes to point to the HTML. */
const POINTER_WORDS = 20;
const TOO_LARGE = "(This part is too large to read.)";

/** The text that a person would read, and what is attached. A mail that cannot be parsed gives its `snippet`. */
export async function readMail(
  gmail: GmailClient,
  { id, sizeEstimate }: GmailMessage,
  snippet: string,
): Promise<{ attachments: FileInfo[]; body: string }> {
  const { raw, payload = {} } = await gmail.message(id, sizeEstimate > MAX_RAW_BYTES ? "full" : "raw");
  let [fetched, forwarded] = [0, 0];
  const download = async ({ body }: MimeNode): Promise<Uint8Array | undefined> => {
    if (!body?.attachmentId || (body.size ?? 0) > MAX_FETCHED_BYTES || ++fetched > MAX_FETCHED) return undefined;
    return fromBase64((await gmail.attachment(id, body.attachmentId)).data);
  };
  const read = async ({ root }: ParsedMail): Promise<string> => {
    const texts = [(await textOf(root)) || (await attachedText(root))];
    for (const part of leavesOf(root).filter(isMail)) {
      if (++forwarded > MAX_FORWARDED) break;
      const inner = await part.mail();
      texts.push(`Forwarded mail\nFrom: ${inner?.from ?? ""}\nSubject: ${inner?.subject ?? part.filename ?? ""}`);
      texts.push(inner ? await read(inner) : TOO_LARGE);
    }
    return paragraphs(texts);
  };
  const { text, attachments } = await (raw ? fromRaw(fromBase64(raw)) : fromPayload(payload, download))
    .then(async (mail) => ({ text: await read(mail), attachments: mail.attachments }))
    .catch((error: unknown) => {
      // An outage makes the mail wait. A part that is not found must not pass for a deleted mail.
      if (error instanceof RouseError && error.code !== "http_404") throw error;
      return { text: "", attachments: [] };
    });
  const body = text.startsWith(TOO_LARGE) ? paragraphs([snippet, text]) : text || snippet;
  return { attachments: attachments.slice(0, MAX_LISTED), body: clip(body, MAX_TEXT) };
}

const paragraphs = (texts: string[]): string => texts.filter(Boolean).join("\n\n");

const isMail = ({ type, filename = "" }: Part): boolean =>
  type === "message/rfc822" || type === "message/global" || /\.eml$/i.test(filename);

const isAttachment = ({ disposition, filename }: Part): boolean =>
  disposition ? /^\s*attachment/i.test(disposition) : Boolean(filename);

const isBody = (part: Part): boolean =>
  !isAttachment(part) && ["text/plain", "text/html", "message/delivery-status"].includes(part.type);

const leavesOf = (part: Part): Part[] =>
  part.parts.length > 0 && !isMail(part) ? part.parts.flatMap(leavesOf) : [part];

/** What a mail program shows of a part, without the mails that are forwarded in it. */
async function textOf(part: Part): Promise<string> {
  if (isMail(part)) return "";
  if (part.parts.length === 0) return isBody(part) ? contentOf(part) : "";
  const texts: string[] = [];
  for (const inner of part.parts) texts.push(await textOf(inner));
  if (part.type !== "multipart/alternative") return paragraphs(texts);
  const plain = texts.find((text, at) => text && part.parts[at]?.type === "text/plain") ?? "";
  const rich = texts.findLast((text, at) => text && part.parts[at]?.type !== "text/plain") ?? "";
  if (rich === TOO_LARGE) return paragraphs([rich, plain]);
  return plain === TOO_LARGE ? rich || plain : fullerVersion(plain, rich);
}

/** Some senders put all that they have to say in a file or an invitation. */
async function attachedText(root: Part): Promise<string> {
  const part = leavesOf(root).find((leaf) => leaf.type.startsWith("text/") && !isMail(leaf) && !isBody(leaf));
  return part ? contentOf(part) : "";
}

async function contentOf(part: Part): Promise<string> {
  const text = (await part.text()) ?? TOO_LARGE;
  return (part.type === "text/html" ? await htmlToText(text) : text).trim();
}

const wordsOf = (text: string): string[] =>
  text
    .slice(0, MAX_TEXT)
    .toLowerCase()
    .replace(/https?:\S*/g, "")
    .match(/[\p{L}\p{N}]+/gu) ?? [];

/** Many senders' plain version is only a footer or a teaser, or points to the HTML. */
function fullerVersion(plain: string, rich: string): string {
  const [known, wanted] = [new Set(wordsOf(plain)), new Set(wordsOf(rich))];
  if (known.size > 0 && [...wanted].every((word) => known.has(word))) return plain;
  // The HTML may in turn be little but pictures.
  return known.size > wanted.size + POINTER_WORDS ? paragraphs([rich, plain]) : rich || plain;
}
