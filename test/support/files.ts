// Each begins as its type does, which is all that Rouse reads of it.
export const PNG = Buffer.from("\x89PNG\r\n\x1a\n\xfb\xff a picture", "latin1");
export const JPEG = Buffer.from("\xff\xd8\xff\xe0\xfb\xff a photo", "latin1");
export const PDF = Buffer.from("%PDF-1.7\n an invoice");

/** Fields for the Google stand-in's `receive`. */
export function mailWith(...files: [name: string, type: string, bytes: Buffer][]) {
  const text = "See the attachment.";
  const parts = files.map(([filename, mimeType, bytes], index) => ({
    partId: String(index + 1),
    mimeType,
    filename,
    body: { attachmentId: `a${index}`, size: bytes.length },
  }));
  const mime = files.map(
    ([name, type, bytes]) =>
      `--b\r\nContent-Type: ${type}\r\nContent-Disposition: attachment; filename="${name}"\r\nContent-Transfer-Encoding: base64\r\n\r\n${bytes.toString("base64")}\r\n`,
  );
  const body = { size: text.length, data: Buffer.from(text).toString("base64url") };
  return {
    text,
    raw: `Content-Type: multipart/mixed; boundary=b\r\n\r\n--b\r\n\r\n${text}\r\n${mime.join("")}--b--\r\n`,
    payload: {
      partId: "",
      mimeType: "multipart/mixed",
      parts: [{ partId: "0", mimeType: "text/plain", filename: "", body }, ...parts],
    },
    attachments: Object.fromEntries(files.map(([, , bytes], index) => [`a${index}`, bytes])),
  };
}
