import { expect, test } from "vitest";
import { PUSH, startMailbox } from "../../stand-ins/google-mailbox.ts";

test("drafts, sent mail, spam, trash and old mail never wake the agent; rescued mail does, once", async () => {
  let old: string;
  const prepare = (google) => (old = google.receive({ labelIds: [] }));
  const { google, poll, woken } = await startMailbox({}, { prepare });
  for (const labelIds of [["DRAFT"], ["SENT", "INBOX"], ["TRASH"], []]) google.receive({ labelIds });
  const spam = google.receive({ labelIds: ["SPAM"] });
  google.relabel(old, ["INBOX"]);
  await poll();
  expect(await woken()).toEqual([]);

  google.relabel(spam, ["INBOX"], ["SPAM"]);
  await poll();
  // By now the session has forgotten the message, and only the mailbox remembers the mail.
  await poll(20 * 86_400_000);
  expect(google.count("get")).toBe(7);
  google.relabel(spam, [], ["INBOX"]);
  google.relabel(spam, ["INBOX"]);
  await poll();
  expect(google.count("get")).toBe(7);
});

test("the first rule whose conditions all hold sets the text and the session", async () => {
  const rules = [
    { from: "GitHub.com", subject: "failed", sessionId: "ci", messageTemplate: "CI: {mail.subject}" },
    { label: "receipts", messageTemplate: "Filed under {mail.labels}" },
    { to: "list@", when: "int(mail.subject) > 3" },
  ];
  const { google, rouse, poll, events } = await startMailbox({ ...PUSH, rules, messageTemplate: "To {mail.to}" });
  expect(google.watch.labelIds).toEqual(["INBOX", "Label_7"]);
  google.receive({ from: "notifications@github.com", subject: "Run FAILED", labelIds: ["INBOX", "Label_7"] });
  google.receive({ from: "notifications@github.com", subject: "Run passed" });
  google.receive({ labelIds: ["Label_7"] });
  google.receive({ to: "list@example.com", subject: "4" });
  google.receive({ to: "list@example.com", subject: "2" });
  const notANumber = google.receive({ to: "list@example.com", subject: "four" });
  await poll(300_000);
  const texts = async (session) => (await rouse.messages(session)).map(({ text }) => text.replace(/\s*\n\s*/g, ""));
  expect(await texts("ci")).toEqual(["CI: Run FAILED"]);
  expect(await texts("gmail:inbox")).toEqual(['Filed under ["Receipts"]', "To list@example.com"]);
  expect(await events("gmail:rule_failed")).toMatchObject([{ mailId: notANumber }]);
});

test("a label that the account lacks shows in the status", async () => {
  const { shownAs } = await startMailbox({ rules: [{ label: "Reciepts" }] });
  expect((await shownAs("failing")).cause).toContain('no label "Reciepts"');
});

test("mail.body is readable text in any charset, from HTML if need be, and capped", async () => {
  const { google, rouse, poll } = await startMailbox({ messageTemplate: "{mail.body}" });
  const raw = (type, body, encoding = "8bit") =>
    Buffer.from(`Content-Type: ${type}\r\nContent-Transfer-Encoding: ${encoding}\r\n\r\n${body}`, "latin1");
  const data = Buffer.from("Grüße, see attached").toString("base64url");
  const parts = [
    { mimeType: "text/plain", filename: "notes.txt", body: { attachmentId: "a1" } },
    { mimeType: "multipart/alternative", parts: [{ mimeType: "text/plain", filename: "", body: { data } }] },
  ];
  const alternatives = "--b\r\nContent-Type: text/html\r\n\r\n<b>Both</b>\r\n--b\r\n\r\n*Both*\r\n--b--\r\n";
  const cases = [
    [{ raw: raw("text/plain; charset=iso-8859-1", "caf=E9", "quoted-printable") }, "café"],
    [{ raw: raw("text/plain; charset=shift_jis", "\x93\xfa\x96\x7b") }, "日本"],
    [{ raw: raw("text/plain; charset=koi8-r", "\xcd\xc9\xd2") }, "мир"],
    [{ raw: raw("text/html", "<style>p{}</style><table><td>Total</td><td>5&nbsp;&euro;</td></table>") }, "Total 5 €"],
    [{ raw: raw("text/html", "<dl><dt>Total<dd>$19<sup>99</sup> in <b>20</b>30</dl>") }, "Total $19 99 in 2030"],
    [{ raw: raw("multipart/alternative; boundary=b", alternatives) }, "*Both*"],
    [{ raw: raw("application/pdf", "%PDF"), text: "the snippet" }, "the snippet"],
    [{ sizeEstimate: 20_000_000, payload: { mimeType: "multipart/mixed", parts } }, "Grüße, see attached"],
    [{ sizeEstimate: 20_000_000, payload: { mimeType: "text/plain", body: { attachmentId: "gone" } } }, "Some text"],
    [{ text: "x".repeat(50_000) }, `${"x".repeat(19_993)}… [cut]`],
  ];
  for (const [fields] of cases) google.receive(fields);
  await poll();
  const texts = (await rouse.messages("gmail:inbox")).map(({ text }) => text.replace(/\s+/g, " "));
  expect(texts).toEqual(cases.map(([, text]) => text));
});
