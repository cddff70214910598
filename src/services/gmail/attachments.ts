import { RouseError } from "../../lib/errors.ts";
import type { FileInfo } from "../../types/file.ts";
import type { GmailClient, MimeNode } from "./client.ts";

/** `ref` is the id of its part. An attachment's own id changes from one request to the next. */
export type Attachment = FileInfo & { ref: string };

/** For the JSON around an attachment. */
const WRAPPING = 4096;

const partsOf = (part: MimeNode): MimeNode[] => [part, ...(part.parts ?? []).flatMap(partsOf)];

/** Pictures within the text come last, since most are logos. */
export function attachmentsIn(payload: MimeNode = {}): Attachment[] {
  const isInText = ({ mimeType = "", headers = [] }: MimeNode): number =>
    Number(
      mimeType.startsWith("image/") &&
        headers.some(({ name, value }) => /^content-disposition$/i.test(name) && /^inline/i.test(value)),
    );
  return partsOf(payload)
    .filter(({ filename }) => filename)
    .sort((a, b) => isInText(a) - isInText(b))
    .map(({ partId = "", filename, mimeType, body }) => ({
      ref: partId,
      name: filename,
      mediaType: mimeType,
      size: body?.size,
    }));
}

/** In standard base64. */
export async function downloadAttachment(
  gmail: GmailClient,
  mailId: string,
  partId: string,
  maxBytes: number,
): Promise<string> {
  const { payload = {} } = await gmail.message(mailId, "full");
  const { attachmentId, data: inline } = partsOf(payload).find((part) => (part.partId ?? "") === partId)?.body ?? {};
  const limit = Math.ceil((maxBytes * 4) / 3) + WRAPPING;
  const data = attachmentId ? (await gmail.attachment(mailId, attachmentId, limit)).data : inline;
  if (!data) throw new RouseError("file_gone", "the mail has no such attachment");
  const padding = "=".repeat((4 - (data.length % 4)) % 4);
  return data.replaceAll("-", "+").replaceAll("_", "/") + padding;
}
