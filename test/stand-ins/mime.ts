// One description of a mail, in the two forms that Gmail gives: whole, and split into parts.

/** `content` is a text, a list of parts, or the one part that is a forwarded mail. */
export const part = (type, content, headers = {}) => ({ type, content, headers });

const isLatin1 = ({ type }) => /iso-8859-1/.test(type);
const bytesOf = (node) =>
  typeof node.content === "string"
    ? Buffer.from(node.content, isLatin1(node) ? "latin1" : "utf8")
    : Buffer.from(rawOf(node.content, 10));

function rawOf(node, depth = 0) {
  const { type, content, headers } = node;
  const head = (more) =>
    Object.entries({ ...headers, ...more })
      .map(([name, value]) => `${name}: ${value}\r\n`)
      .join("");
  if (!Array.isArray(content)) {
    const body = bytesOf(node).toString("base64").replace(/.{76}/g, "$&\r\n");
    return `${head({ "Content-Type": type, "Content-Transfer-Encoding": "base64" })}\r\n${body}`;
  }
  const mark = `level${depth}x`;
  const parts = content.map((each) => `--${mark}\r\n${rawOf(each, depth + 1)}\r\n`).join("");
  return `${head({ "Content-Type": `${type}; boundary=${mark}` })}\r\n${parts}--${mark}--`;
}

function payloadOf(node, attachments, holdsText) {
  const { type, content } = node;
  const headers = Object.entries({ ...node.headers, "Content-Type": type }).map(([name, value]) => ({ name, value }));
  const filename = /name="(.*?)"/.exec(`${type} ${node.headers["Content-Disposition"]}`)?.[1] ?? "";
  const common = { mimeType: type.split(";")[0], filename, headers };
  if (Array.isArray(content) || (type === "message/rfc822" && !holdsText)) {
    return {
      ...common,
      body: { size: 0 },
      parts: [content].flat().map((each) => payloadOf(each, attachments, holdsText)),
    };
  }
  const bytes = bytesOf(node);
  if (!filename && !holdsText) {
    return { ...common, body: { size: bytes.length, data: Buffer.from(content).toString("base64url") } };
  }
  const attachmentId = `held${Object.keys(attachments).length}`;
  attachments[attachmentId] = bytes;
  return { ...common, body: { size: bytes.length, attachmentId } };
}

function large(node, holdsText) {
  const attachments = {};
  return { sizeEstimate: 9_000_000, payload: payloadOf(node, attachments, holdsText), attachments };
}

/** Fields for `google.receive`, by the way in which Gmail hands the mail over. */
export const FORMS = {
  small: (node) => ({ raw: rawOf(node) }),
  large: (node) => large(node, false),
  "large, with its text held back": (node) => large(node, true),
};
