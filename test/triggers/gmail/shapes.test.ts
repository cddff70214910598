import { expect, test } from "vitest";
import { startMailbox } from "../../stand-ins/google-mailbox.ts";
import { FORMS, part } from "../../stand-ins/mime.ts";
import { until } from "../../support/rouse.ts";

const NEWS = "Your parcel left Köln today";
const FOOTER = `You get this mail as a member of the list. ${"Unsubscribe at any time. ".repeat(30)}`.trim();
const LIST = Array.from({ length: 30 }, (_, n) => `item${n}`).join(" ");
const plain = (text, headers?) => part("text/plain; charset=utf-8", text, headers);
const html = (text, headers?) => part("text/html; charset=utf-8", `<p>${text}</p>`, headers);
const [mixed, either, related] = ["mixed", "alternative", "related"].map(
  (kind) =>
    (...parts) =>
      part(`multipart/${kind}`, parts),
);
const attached = (name) => ({ "Content-Disposition": `attachment; filename="${name}"` });
const [picture, pdf] = [part("image/png", "png", attached("a.png")), part("application/pdf", "pdf", attached("a.pdf"))];
const invitation = part("text/calendar; charset=utf-8", `SUMMARY:${NEWS}`);
const inner = { ...mixed(html(NEWS), plain("Footer")), headers: { From: "Ann <ann@example.org>", Subject: "Parcel" } };
const FORWARDED = `Forwarded mail From: Ann <ann@example.org> Subject: Parcel ${NEWS} Footer`;

const SHAPES = {
  plain: [plain(NEWS), NEWS],
  html: [html(NEWS), NEWS],
  "a type in capitals": [part("TEXT/HTML; charset=utf-8", `<p>${NEWS}</p>`), NEWS],
  "another charset": [part("text/plain; charset=iso-8859-1", NEWS), NEWS],
  "both versions": [either(plain(`*${NEWS}*`), html(NEWS)), `*${NEWS}*`],
  "both versions, HTML first": [either(html(NEWS), plain(`*${NEWS}*`)), `*${NEWS}*`],
  "HTML that is only a picture": [either(plain(NEWS), html('<img src="cid:a">')), NEWS],
  "an empty plain version": [either(plain(""), html(NEWS)), NEWS],
  "a plain version that points to the HTML": [either(plain("Ihr Programm zeigt dies nicht an."), html(NEWS)), NEWS],
  "a plain version that is the footer": [either(plain(FOOTER), html(`${NEWS} ${FOOTER}`)), `${NEWS} ${FOOTER}`],
  "a plain version that lacks the figure": [
    either(plain("Your code is"), html("Your code is 4711")),
    "Your code is 4711",
  ],
  "a plain version that is a teaser": [either(plain(FOOTER), html(`${FOOTER} ${NEWS}`)), `${FOOTER} ${NEWS}`],
  "HTML that is a picture and a footer": [either(plain(LIST), html('<img src="cid:a">Imprint')), `Imprint ${LIST}`],
  "HTML and a list's footer": [mixed(html(NEWS), plain(FOOTER)), `${NEWS} ${FOOTER}`],
  "plain text and an HTML footer": [mixed(plain(NEWS), html(FOOTER)), `${NEWS} ${FOOTER}`],
  "an empty version and a footer": [mixed(either(plain(" "), html(NEWS)), plain(FOOTER)), `${NEWS} ${FOOTER}`],
  "a pointer and a footer": [mixed(either(plain("See the HTML"), html(NEWS)), plain(FOOTER)), `${NEWS} ${FOOTER}`],
  "pictures in the HTML version": [mixed(either(plain(""), related(html(NEWS), picture)), pdf), NEWS],
  "versions inside related": [related(either(plain(NEWS), html(NEWS)), picture), NEWS],
  "text around a file": [either(plain(""), mixed(html("Before"), pdf, html("After"))), "Before After"],
  "an inline text with a name": [
    mixed(plain(NEWS, { "Content-Disposition": 'inline; filename="msg.txt"' }), plain("Footer")),
    `${NEWS} Footer`,
  ],
  "a text file beside the text": [mixed(plain(NEWS), plain("log", attached("a.txt"))), NEWS],
  "a text file that has only a name": [
    mixed(part('text/plain; charset=utf-8; name="a.txt"', "log"), plain(NEWS)),
    NEWS,
  ],
  "only a text file": [mixed(plain(""), html(NEWS, attached("report.html"))), NEWS],
  "an invitation with text": [either(plain(NEWS), html(NEWS), invitation), NEWS],
  "only an invitation": [invitation, `SUMMARY:${NEWS}`],
  signed: [part("multipart/signed", [either(plain(NEWS), html(NEWS)), part("application/pgp-signature", "sig")]), NEWS],
  "a bounce": [
    part("multipart/report", [plain("Not delivered"), part("message/delivery-status", "Status: 5.1.1")]),
    "Not delivered Status: 5.1.1",
  ],
  forwarded: [mixed(plain("See below"), part("message/rfc822", inner)), `See below ${FORWARDED}`],
  "forwarded as a file": [mixed(part("application/octet-stream", inner, attached("a.eml"))), FORWARDED],
  "a digest": [part("multipart/digest", Array(2).fill(part("message/rfc822", inner))), `${FORWARDED} ${FORWARDED}`],
  "no text": [mixed(pdf), "Some text"],
};

async function bodiesOf(mails, fields = { messageTemplate: "{mail.body}" }) {
  const { google, rouse, poll } = await startMailbox(fields);
  for (const mail of mails) google.receive(mail);
  const messages = await until(async () => {
    await poll();
    const all = await rouse.messages("gmail:inbox");
    return all.length === mails.length && all;
  });
  return messages.map(({ text }) => text.replace(/\s+/g, " "));
}

test.each(Object.keys(FORMS))("mail.body has the text of every shape of mail that is %s", async (form) => {
  const shapes = Object.entries(SHAPES);
  const bodies = await bodiesOf(shapes.map(([, [shape]]) => FORMS[form](shape)));
  for (const [at, [name, [, text]]] of shapes.entries()) expect.soft(bodies[at], name).toBe(text);
});

test("a text that is too large to fetch is named as such, after the snippet", async () => {
  const huge = { mimeType: "text/html", body: { attachmentId: "never-fetched", size: 7_000_000 } };
  const { payload, ...mail } = FORMS.large(mixed(plain("Footer")));
  expect(await bodiesOf([{ ...mail, payload: { ...payload, parts: [huge, ...payload.parts] } }])).toEqual([
    "Some text (This part is too large to read.) Footer",
  ]);
});

test("the default text has Reply-To when the mail has one", async () => {
  expect(await bodiesOf([{ headers: { "reply-to": "Ann <ann@example.org>" } }, {}], {})).toEqual([
    expect.stringContaining("From: sender@example.org Reply-To: Ann <ann@example.org> Subject:"),
    expect.stringContaining("From: sender@example.org Subject:"),
  ]);
});

test.each([
  ["{mail.from}", ["gmail-send"], " Reply-To: ann@example.org"],
  ["{mail.from} {mail.replyTo}", ["gmail-send"], " ann@example.org"],
  ["{mail.from}", ["gmail"], ""],
])("with the template %j and the skills %j, Reply-To shows as %j", async (messageTemplate, skills, shown) => {
  const bodies = await bodiesOf([{ headers: { "reply-to": "ann@example.org" } }, {}], { messageTemplate, skills });
  expect(bodies.map((body) => body.trim())).toEqual([`sender@example.org${shown}`, "sender@example.org"]);
});
