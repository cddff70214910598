import { expect, test } from "vitest";
import { requests } from "../approvals/support.ts";
import { startGoogle } from "../stand-ins/google.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { telegramPress, telegramStandIn } from "../stand-ins/telegram.ts";
import { startRouse, until } from "../support/rouse.ts";
import { listen } from "../support/server.ts";

/** Has the model make these calls in one step, and gives their results. */
async function resultsOf(calls, skills, config) {
  const model = await scriptedModel([calls, "done"]);
  const rouse = await startRouse({ agents: [{ ...model.agent, skills }], ...config });
  await rouse.send("Go");
  await rouse.ended();
  return { results: model.calls[1].results, tools: model.calls[0].tools };
}

test("a customer's mail is answered in its thread, once, after a restart and one press", async () => {
  const [google, telegram] = [await startGoogle(), await telegramStandIn()];
  const body = "Gern, es geht morgen raus.\n\nGrüße 📦";
  const model = await scriptedModel(({ text, results }) =>
    results.length
      ? "I have answered."
      : {
          tool: "gmail_send",
          input: { to: ["customer@example.org"], body, inReplyTo: /Id: (?:⟦outside⟧)?(\w+)/.exec(text)[1] },
        },
  );
  const rouse = await startRouse({
    agents: [model.agent],
    channels: [telegram.channel],
    gmail: [google.entry({ skills: ["gmail-send"] })],
  });
  await rouse.tick();
  await rouse.advance(0);
  const mailId = google.receive({
    from: "customer@example.org",
    subject: "Wo bleibt mein Päckchen?",
    headers: { References: "<first@example.org>" },
  });
  const post = await until(async () => {
    await rouse.advance(60_000).then(rouse.tick);
    return telegram.posts[0];
  });
  expect(post.shown).toContain(
    "To: customer@example.org\nMailbox: inbox\nIn answer to: customer@example.org: Wo bleibt mein Päckchen?\nSubject: Re: Wo bleibt mein Päckchen?\nText:\n│ Gern, es geht morgen raus.",
  );
  await rouse.advance(0);
  await rouse.restart();
  expect(google.sent).toEqual([]);

  await rouse.fetch("/channel/phone", telegramPress(post.reply_markup.inline_keyboard[0][0].callback_data));
  await until(() => telegram.posts[1]);
  expect(google.sent).toMatchObject([
    {
      threadId: `t${mailId}`,
      to: [{ address: "customer@example.org" }],
      references: `<first@example.org> <${mailId}@example.org>`,
    },
  ]);
  expect(google.sent[0].text.replaceAll("\r", "").trim()).toBe(body);
});

test("an answer with no recipient goes where its mail asks, and a request warns of any other", async () => {
  const google = await startGoogle();
  const headers = { "reply-to": "Ann <ann@example.org>" };
  const calls = [
    { inReplyTo: google.receive({ headers }) },
    { inReplyTo: google.receive() },
    { inReplyTo: google.receive({ labelIds: ["SENT"], to: "bob@example.org" }) },
    { inReplyTo: google.receive({ headers }), to: "sender@example.org" },
    {},
  ].map((input) => ({ tool: "gmail_send", input: { ...input, body: "Yes." } }));
  const model = await scriptedModel([calls]);
  const gmail = [{ ...google.entry(), enabled: false }];
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: ["gmail-send"] }], gmail });
  await rouse.send("answer her");
  const asked = await requests(rouse, 4);
  expect(asked.map(({ shown }) => [shown.fields[0].value, shown.context[1]?.value])).toEqual([
    ["ann@example.org", undefined],
    ["sender@example.org", undefined],
    ["bob@example.org", undefined],
    ["sender@example.org", "Answers to that mail are meant to go to ann@example.org."],
  ]);
});

test("a draft needs no approval, and a line break in a header is refused before anyone is asked", async () => {
  const google = await startGoogle();
  const mail = { to: "a@example.org, b@example.org", cc: null, subject: "Hello", body: "Text" };
  const calls = [
    { tool: "gmail_draft", input: mail },
    { tool: "gmail_draft", input: { ...mail, subject: "Hi\r\nBcc: c@example.org" } },
    { tool: "gmail_send", input: { ...mail, subject: "Hi\nBcc: c@example.org" } },
    { tool: "gmail_send", input: { ...mail, to: ["a@example.org\nBcc: c@example.org"] } },
  ];
  const { results } = await resultsOf(calls, ["gmail-send"], { gmail: [google.entry()] });
  expect(results).toEqual([
    expect.stringContaining("draftId"),
    ...Array(3).fill(expect.stringContaining("line break")),
  ]);
  expect([google.drafts.map(({ to }) => to.length), google.sent]).toEqual([[2], []]);
});

test("the owner is not shown a field that would then be dropped", async () => {
  const google = await startGoogle();
  const model = await scriptedModel([
    [
      { tool: "gmail_send", input: { to: "a@example.org", body: "Text", from: null, bcc: "b@example.org" } },
      { tool: "web_request", input: { method: "POST", url: "http://127.0.0.1/", headers: { "dry-run": "true" } } },
      { tool: "cron_add", input: { id: "later", schedule: "@daily", message: "go", until: "Friday" } },
    ],
    "done",
  ]);
  const rouse = await startRouse({
    agents: [{ ...model.agent, skills: ["gmail-send", "web", "cron"], approve: ["*"] }],
    skills: [{ id: "web", type: "fetch", hosts: ["127.0.0.1"], methods: ["POST"] }],
    gmail: [google.entry()],
  });
  await rouse.send("Go");
  expect(await rouse.ended()).toMatchObject([{ status: "done" }]);
  expect(model.calls[1].results).toEqual(
    ["bcc", "headers", "until"].map((name) => expect.stringContaining(`no field "${name}"`)),
  );
});

test("a write that Gmail answers oddly may have been made", async () => {
  const google = await startGoogle();
  google.intercept = ({ method }) => method === "draft" && new Response("<html>OK</html>");
  const call = { tool: "gmail_draft", input: { to: "a@example.org", body: "Text" } };
  const { results } = await resultsOf(call, ["gmail-send"], { gmail: [google.entry()] });
  expect(results).toEqual([expect.stringContaining("outcome is unknown")]);
});

test("the owner's own entry named gmail-send wins, and a fetch skill only reads unless it lists more", async () => {
  const skills = [{ id: "gmail-send", type: "fetch", hosts: ["example.org"] }];
  expect((await resultsOf({ tool: "none" }, ["gmail-send"], { skills })).tools).toEqual(["gmail-send_get"]);
});

test("a fetch skill posts with its headers, follows no redirect of a write, and reads a page as text", async () => {
  const seen = [];
  const server = await listen(async (request) => {
    const { method, headers } = request;
    seen.push([method, headers.get("content-type"), headers.get("x-key"), await request.text()]);
    if (method === "POST") return new Response(null, { status: 307, headers: { location: "/elsewhere" } });
    const page = `<html><head><script>${"x".repeat(60_000)}</script></head><body><p>Caf\xe9 &amp; more, $19<sup>99</sup></p></body></html>`;
    return new Response(Buffer.from(page, "latin1"), { headers: { "content-type": "text/html; charset=iso-8859-1" } });
  });
  const { url } = server;
  const skills = [
    {
      id: "web",
      type: "fetch",
      hosts: ["127.0.0.1"],
      methods: ["GET", "POST"],
      headers: { "x-key": "key-0123456789" },
    },
  ];
  const calls = [
    { tool: "web_request", input: { method: "POST", url, body: { a: 1 } } },
    { tool: "web_request", input: { method: "DELETE", url } },
    { tool: "web_get", input: { url } },
  ];
  const { results } = await resultsOf(calls, ["web"], { skills });
  expect(results).toEqual([
    expect.stringContaining("HTTP 307"),
    expect.stringContaining("must be POST"),
    "⟦outside⟧Café & more, $19 99⟦/outside⟧",
  ]);
  expect(seen.filter(([method]) => method !== "GET")).toEqual([
    ["POST", "application/json", "key-0123456789", '{"a":1}'],
  ]);
});

test.each([
  ["JSON that is served as a page", '{"from": "Ann <ann@example.org>"}', '{"from": "Ann <ann@example.org>"}'],
  ["a page that names its own charset", Buffer.from('<meta charset="iso-8859-1"><p>Caf\xe9', "latin1"), "Café"],
])("%s is read rightly", async (_, body, text) => {
  const { url } = await listen(() => new Response(body, { headers: { "content-type": "text/html" } }));
  const skills = [{ id: "web", type: "fetch", hosts: ["127.0.0.1"] }];
  const { results } = await resultsOf({ tool: "web_get", input: { url } }, ["web"], { skills });
  expect(results).toEqual([`⟦outside⟧${text}⟦/outside⟧`]);
});
