// A mail as one tree of parts, whether it was fetched whole or split by Gmail.
import { fromBase64 } from "../../lib/bytes.ts";
import { decoderFor } from "../../lib/content.ts";
import type { FileInfo } from "../../types/file.ts";
import { attachmentsIn } from "./attachments.ts";
import type { MimeNode } from "./client.ts";
import { headerOf } from "./headers.ts";

export interface Part {
  /** In lower case. */
  type: string;
  filename?: string;
  /** The `Content-Disposition` header, or its first word. */
  disposition?: string;
  parts: Part[];
  /** Unset if the part is too large to fetch. */
  text(): Promise<string | undefined>;
  /** For a part that is a mail itself. */
  mail(): Promise<ParsedMail | undefined>;
}

export interface ParsedMail {
  from: string;
  subject: string;
  root: Part;
  attachments: FileInfo[];
}

/** A node of postal-mime's own tree. Its public result joins all text parts, and so loses which are alternatives. */
interface RawNode {
  contentType: { parsed: { value: string; params: { name?: string } } };
  contentDisposition: { parsed: { value?: string; params: { filename?: string } } };
  childNodes: RawNode[];
  content: ArrayBuffer | null;
  getTextContent(): string;
}

export async function fromRaw(bytes: Uint8Array | ArrayBuffer): Promise<ParsedMail> {
  const { default: PostalMime, decodeWords } = await import("postal-mime");
  const parser = new PostalMime({ forceRfc822Attachments: true });
  const { from, subject = "", attachments } = await parser.parse(bytes);
  const partOf = (node: RawNode): Part => ({
    type: node.contentType.parsed.value,
    filename: decodeWords(node.contentDisposition.parsed.params.filename ?? node.contentType.parsed.params.name ?? ""),
    disposition: node.contentDisposition.parsed.value,
    parts: node.childNodes.map(partOf),
    text: async () => node.getTextContent(),
    mail: () => fromRaw(node.content ?? new ArrayBuffer(0)),
  });
  return {
    from: from?.name ? `${from.name} <${from.address}>` : (from?.address ?? ""),
    subject,
    root: partOf(Reflect.get(parser, "root")),
    attachments: attachments.map(({ filename, mimeType, content }) => ({
      name: filename ?? undefined,
      mediaType: mimeType,
      size: new Blob([content as BlobPart]).size,
    })),
  };
}

/** `download` gets a part that Gmail holds back. */
export async function fromPayload(
  payload: MimeNode,
  download: (node: MimeNode) => Promise<Uint8Array | undefined>,
): Promise<ParsedMail> {
  async function partOf(node: MimeNode): Promise<Part> {
    const { mimeType = "text/plain", filename, body, parts = [] } = node;
    const type = mimeType.toLowerCase();
    const bytes = async (): Promise<Uint8Array | undefined> =>
      body?.attachmentId ? download(node) : fromBase64(body?.data ?? "");
    return {
      type,
      filename,
      disposition: await headerOf(node, "content-disposition"),
      parts: await Promise.all(parts.map(partOf)),
      async text() {
        // Gmail has turned the text that it hands over at once into UTF-8, whatever charset its header names.
        const decoder = body?.attachmentId ? decoderFor(await headerOf(node, "content-type")) : new TextDecoder();
        const content = await bytes();
        return content && decoder.decode(content).replaceAll("\r\n", "\n");
      },
      async mail() {
        if (parts[0]) return fromPayload(parts[0], download);
        const content = await bytes();
        return content && fromRaw(content);
      },
    };
  }
  return {
    from: await headerOf(payload, "from"),
    subject: await headerOf(payload, "subject"),
    root: await partOf(payload),
    attachments: attachmentsIn(payload).map(({ ref, ...info }) => info),
  };
}
