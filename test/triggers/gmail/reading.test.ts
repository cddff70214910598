import { expect, test } from "vitest";
import { startMailbox } from "../../stand-ins/google-mailbox.ts";

const part = (type, body, headers = "") => `Content-Type: ${type}\r\n${headers}\r\n${body}`;
const multipart = (kind, mark, ...parts) =>
  part(`multipart/${kind}; boundary=${mark}`, `${parts.map((each) => `--${mark}\r\n${each}\r\n`).join("")}--${mark}--`);
const either = (plain, html) => multipart("alternative", "a", part("text/plain", plain), part("text/html", html));

const INNER = `From: Ann <ann@example.org>\r\nSubject: Invoice\r\n${part("text/html", "<p>Pay 5 euros</p>")}`;
const FORWARDED = "See below. Forwarded mail From: Ann <ann@example.org> Subject: Invoice Pay 5 euros";
const forwarding = (type, headers?) =>
  multipart("mixed", "m", part("text/plain", "See below."), part(type, INNER, headers));

/** Parts as Gmail lists them for a mail too large to fetch whole. */
const inline = (mimeType, text) => ({ mimeType, body: { data: Buffer.from(text).toString("base64url") } });
const held = (mimeType, attachmentId, more = {}) => ({ mimeType, body: { attachmentId, size: 100 }, ...more });
const large = (parts, attachments = {}) => ({
  sizeEstimate: 9_000_000,
  payload: { mimeType: "multipart/mixed", parts },
  attachments,
});

test("mail.body is what a person would read, whatever the mail's shape and size", async () => {
  const { google, rouse, poll } = await startMailbox({ messageTemplate: "{mail.body}" });
  const below = inline("text/plain", "See below.");
  const latin1 = { headers: [{ name: "Content-Type", value: "text/html; charset=iso-8859-1" }] };
  const cases = [
    [{ raw: forwarding("message/rfc822") }, FORWARDED],
    [{ raw: forwarding("message/rfc822", "Content-Disposition: attachment\r\n") }, FORWARDED],
    [
      { raw: forwarding("application/octet-stream", 'Content-Disposition: attachment; filename="a.eml"\r\n') },
      FORWARDED,
    ],
    [{ raw: either("Please see the HTML version of this mail.", "<p>Shipped</p>") }, "Shipped"],
    [{ raw: either(`View it online: https://example.org/${"a".repeat(500)}`, "<p>Shipped</p>") }, "Shipped"],
    [{ raw: either(" ", "<p>Shipped</p>") }, "Shipped"],
    [{ raw: either("Shipped", "<p>Shipped</p><p>Small print</p>") }, "Shipped Small print"],
    [{ raw: part("text/html", "<blockquote>Said</blockquote><ol><li>a<li>b</ol>") }, "> Said 1. a 2. b"],
    [{ raw: part("text/html", `${"<div>".repeat(150)}Deep`) }, "Deep"],
    [large([below, held("message/rfc822", "a1", { filename: "a.eml" })], { a1: INNER }), FORWARDED],
    [
      large([
        {
          mimeType: "multipart/alternative",
          parts: [inline("text/plain", "See the HTML version"), inline("text/html", "<p>Shipped</p>")],
        },
      ]),
      "Shipped",
    ],
    [large([held("text/html", "a1", latin1)], { a1: Buffer.from("<p>Köln</p>", "latin1") }), "Köln"],
    [large([below, held("application/pdf", "never-fetched", { filename: "a.pdf" })]), "See below."],
  ];
  for (const [fields] of cases) google.receive(fields);
  await poll();
  await poll();
  const texts = (await rouse.messages("gmail:inbox")).map(({ text }) => text.replace(/\s+/g, " "));
  expect(texts).toEqual(cases.map(([, text]) => text));
});

test("with ownMail, a mail from the account to itself wakes the agent, and other sent mail still does not", async () => {
  const { google, poll, woken } = await startMailbox({ ownMail: true, rules: [{}, { label: "Receipts" }] });
  for (const labelIds of [["SENT"], ["SENT", "Label_7"], ["DRAFT", "INBOX"]]) google.receive({ labelIds });
  const form = google.receive({ labelIds: ["SENT", "INBOX"] });
  await poll();
  expect(await woken()).toEqual([form]);
});
