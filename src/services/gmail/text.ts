import { fromBase64 } from "../../lib/bytes.ts";
import { decoderFor } from "../../lib/content.ts";
import { RouseError } from "../../lib/errors.ts";
import { htmlToText } from "../../lib/html.ts";
import { clip } from "../../lib/text.ts";
import type { FileInfo } from "../../types/file.ts";
import { attachmentsIn } from "./attachments.ts";
import type { GmailClient, GmailMessage, MimeNode } from "./client.ts";

const MAX_TEXT = 20_000;
/** A larger mail is mostly attachments, which `raw` would bring along. */
const MAX_RAW_BYTES = 1_000_000;
/** The parts of a large mail that Gmail holds back are a request each. In base64, one still fits an answer. */
const MAX_FETCHED = 3;
const MAX_FETCHED_BYTES = 6_000_000;
/** How many mails in all are read inside one. */
const MAX_FORWARDED = 10;
const MAX_LISTED = 50;
const POINTS_TO_HTML = /html|browser|online|web ?(version|page)|mail (client|program|reader)|浏览器|ブラウザ/i;

/** A mail, or one that is forwarded inside another. */
interface Letter {
  from?: string;
  subject?: string;
  plain?: string;
  html?: string;
  forwarded: (() => Promise<Letter>)[];
  attachments: FileInfo[];
}

/** The text that a person would read, and what is attached. A mail that cannot be parsed gives its `snippet`. */
export async function readMail(
  gmail: GmailClient,
  { id, sizeEstimate }: GmailMessage,
  snippet: string,
): Promise<{ attachments: FileInfo[]; body: string }> {
  const { raw, payload = {} } = await gmail.message(id, sizeEstimate > MAX_RAW_BYTES ? "full" : "raw");
  let [fetched, forwarded] = [0, 0];
  const fetchPart = async ({ body }: MimeNode): Promise<Uint8Array | undefined> => {
    if (!body?.attachmentId || (body.size ?? 0) > MAX_FETCHED_BYTES || ++fetched > MAX_FETCHED) return undefined;
    return fromBase64((await gmail.attachment(id, body.attachmentId)).data);
  };
  const read = async (letter: Letter): Promise<string> => {
    const texts = [await ownText(letter)];
    for (const open of letter.forwarded) {
      if (++forwarded > MAX_FORWARDED) break;
      const inner = await open();
      texts.push(`Forwarded mail\nFrom: ${inner.from ?? ""}\nSubject: ${inner.subject ?? ""}`, await read(inner));
    }
    return texts.filter(Boolean).join("\n\n");
  };
  const { text, attachments } = await (raw ? fromMime(fromBase64(raw)) : fromParts(payload, fetchPart))
    .then(async (letter) => ({ text: await read(letter), attachments: letter.attachments }))
    // An outage is not the mail's fault, and makes it wait.
    .catch((error: unknown) => (error instanceof RouseError ? Promise.reject(error) : { text: "", attachments: [] }));
  return { attachments: attachments.slice(0, MAX_LISTED), body: clip(text || snippet, MAX_TEXT) };
}

/** Many senders' plain part only points to the HTML, which is what a mail program shows. */
async function ownText({ plain = "", html }: Letter): Promise<string> {
  const text = plain.trim();
  const words = text.replace(/https?:\S*/g, "").trim();
  const isPointer = words === "" || (words.length < 400 && POINTS_TO_HTML.test(words));
  return (html && isPointer && (await htmlToText(html)).trim()) || text;
}

const isMail = (type?: string, filename?: string | null): boolean =>
  type === "message/rfc822" || /\.eml$/i.test(filename ?? "");

async function fromMime(bytes: Uint8Array | ArrayBuffer | string): Promise<Letter> {
  const { default: PostalMime } = await import("postal-mime");
  const { from, subject, text, html, attachments } = await PostalMime.parse(bytes, { forceRfc822Attachments: true });
  const mails = attachments.filter(({ mimeType, filename }) => isMail(mimeType, filename));
  const sender = from?.name ? `${from.name} <${from.address}>` : from?.address;
  return {
    from: sender,
    subject,
    plain: text,
    html,
    attachments: attachments.map(({ filename, mimeType, content }) => ({
      name: filename ?? undefined,
      mediaType: mimeType,
      size: new Blob([content as BlobPart]).size,
    })),
    forwarded: mails.map(
      ({ content }) =>
        () =>
          fromMime(content),
    ),
  };
}

/** From the parts into which Gmail has split a mail. */
async function fromParts(
  root: MimeNode,
  fetchPart: (part: MimeNode) => Promise<Uint8Array | undefined>,
): Promise<Letter> {
  const leavesOf = (part: MimeNode): MimeNode[] =>
    part.parts && !isMail(part.mimeType) ? part.parts.flatMap(leavesOf) : [part];
  const leaves = leavesOf(root);
  const textOfType = async (type: string): Promise<string> => {
    const texts: string[] = [];
    for (const part of leaves.filter(({ mimeType, filename }) => mimeType === type && !filename)) {
      // Gmail has turned the text that it hands over at once into UTF-8, whatever charset its header names.
      if (part.body?.data) texts.push(new TextDecoder().decode(fromBase64(part.body.data)));
      else texts.push(decoderFor(await headerOf(part, "content-type")).decode(await fetchPart(part)));
    }
    return texts.join("\n");
  };
  const open = async (part: MimeNode): Promise<Letter> => {
    if (part.parts?.[0]) return fromParts(part.parts[0], fetchPart);
    const bytes = part.body?.data ? fromBase64(part.body.data) : await fetchPart(part);
    return bytes
      ? fromMime(bytes)
      : { subject: part.filename, plain: "(It is too large to read.)", forwarded: [], attachments: [] };
  };
  return {
    from: await headerOf(root, "from"),
    subject: await headerOf(root, "subject"),
    plain: await textOfType("text/plain"),
    html: await textOfType("text/html"),
    attachments: attachmentsIn(root).map(({ ref, ...info }) => info),
    forwarded: leaves.filter(({ mimeType, filename }) => isMail(mimeType, filename)).map((part) => () => open(part)),
  };
}

export async function headerOf(part: MimeNode | undefined, wanted: string): Promise<string> {
  const { decodeWords } = await import("postal-mime");
  return decodeWords(part?.headers?.find(({ name }) => name.toLowerCase() === wanted)?.value ?? "");
}
