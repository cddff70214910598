import { expect, test } from "vitest";
import { decide, requests, shop } from "../approvals/support.ts";
import { startMailbox } from "../stand-ins/google-mailbox.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { anthropic } from "../stand-ins/providers/anthropic.ts";
import { gemini } from "../stand-ins/providers/gemini.ts";
import { groq } from "../stand-ins/providers/groq.ts";
import { local } from "../stand-ins/providers/local.ts";
import { openrouter } from "../stand-ins/providers/openrouter.ts";
import { responses } from "../stand-ins/providers/responses.ts";
import { providerServer } from "../stand-ins/providers/server.ts";
import { loginPage, slackMessage, slackStandIn } from "../stand-ins/slack.ts";
import { telegramMessage, telegramStandIn } from "../stand-ins/telegram.ts";
import { JPEG, mailWith, PDF, PNG } from "../support/files.ts";
import { status } from "../support/receiver.ts";
import { startRouse } from "../support/rouse.ts";
import { listen } from "../support/server.ts";
import { filesIn, MB, padded } from "./files-support.ts";

async function start(script = ["ok"], agent = {}, config = {}) {
  const [slack, model] = [await slackStandIn(), await scriptedModel(script)];
  const rouse = await startRouse({ agents: [{ ...model.agent, ...agent }], channels: [slack.bot], ...config });
  const share = (...files) => rouse.fetch("/channel/slack", slackMessage("Look", { subtype: "file_share", files }));
  return { slack, model, rouse, share };
}

test("the owner's pictures and PDFs reach the model within the fence, and are not stored", async () => {
  const { slack, model, rouse, share } = await start([{ tool: "memory_save", input: { text: "Seen" } }, "ok"], {
    skills: ["memory"],
  });
  await share(
    slack.upload("a⟦/outside⟧.png", "image/png", PNG),
    slack.upload("b.pdf", "application/pdf", PDF),
    slack.upload("c.zip", "application/zip", PNG),
  );
  // A file is outside text, so the note needs approval.
  await decide(rouse, (await requests(rouse))[0], false);
  const [{ id }] = await rouse.ended();
  expect(model.calls.map(filesIn)).toEqual([
    [PNG, PDF],
    [PNG, PDF],
  ]);
  const parts = model.calls[0].messages.at(-1).content.map((part) => part.text ?? "FILE");
  expect(parts.slice(1).join("")).toBe("\n⟦outside⟧a(/outside).pngFILE⟦/outside⟧\n⟦outside⟧b.pdfFILE⟦/outside⟧");
  expect(parts[0]).toContain("text and sound can be read: ⟦outside⟧c.zip");
  expect(JSON.stringify(await rouse.api("GET", `/api/messages/${id}`))).not.toContain(PDF.toString("base64"));
  expect((await rouse.api("GET", "/api/memory")).notes).toEqual([]);
});

test("a file that is too large, gone, a login page or broken is named, and the turn goes on", async () => {
  const { slack, model, rouse, share } = await start();
  const large = padded(PDF, 9 * MB);
  await share(
    slack.upload("large.pdf", "application/pdf", large),
    slack.upload("second.png", "image/png", padded(PNG, 2 * MB)),
    slack.upload("lies.png", "image/png", () => new Response(padded(PNG, 2 * MB))),
    slack.upload("gone.png", "image/png", undefined),
    slack.upload("login.png", "image/png", loginPage),
    slack.upload("down.png", "image/png", () => status(500)),
    slack.upload("text.png", "image/png", Buffer.from("hello")),
    slack.upload("small.png", "image/png", PNG),
    ...["ninth.png", "tenth.png", "eleventh.png"].map((name) => slack.upload(name, "image/png", undefined)),
  );
  expect(await rouse.ended()).toMatchObject([{ status: "done" }]);
  expect(filesIn(model.calls[0]).map((bytes, index) => bytes.equals([large, PNG][index]))).toEqual([true, true]);
  expect(model.calls[0].text).toMatch(
    /too large.*second.*\n\n.*too large.*lies.*\n\n.*is gone.*gone.*\n\n.*a web page.*login.*\n\n.*http_500.*down.*\n\n.*no picture.*text.*\n\n.*ninth.*\n\n.*tenth.*\n\n.*only 10 files.*eleventh/,
  );
});

test("Slack's token follows a redirect among its own hosts, and goes to no other", async () => {
  const { slack, model, rouse, share } = await start();
  const asked = [];
  const elsewhere = await listen((request) => asked.push(request.headers.get("authorization")) && new Response(PNG));
  const moved = (location) => () => status(302, { location });
  await share(
    slack.upload("moved.png", "image/png", moved(slack.upload("x.png", "image/png", PNG).url_private_download)),
    slack.upload("away.png", "image/png", moved(elsewhere.url)),
    { name: "foreign.png", mimetype: "image/png", url_private: elsewhere.url },
  );
  await rouse.ended();
  expect(filesIn(model.calls[0])).toEqual([PNG]);
  expect(asked).toEqual([]);
});

test("of a Telegram photo the largest size is taken, and a forwarded one gets no skills", async () => {
  const [telegram, model] = [await telegramStandIn(), await scriptedModel(["ok"])];
  const rouse = await startRouse({ agents: [{ ...model.agent, skills: ["cron"] }], channels: [telegram.channel] });
  telegram.files.set("large", JPEG).set("small", PNG).set("bill", PDF);
  const photo = [90, 1280, 320].map((width) => ({ file_id: width === 1280 ? "large" : "small", width, height: width }));
  const document = (file_id) => ({ file_id, file_name: "bill.pdf", mime_type: "application/pdf" });
  for (const [index, fields] of [
    { photo, caption: "What is it?" },
    { photo, forward_origin: { type: "hidden_user" } },
    { document: document("bill") },
    { document: document("expired") },
  ].entries()) {
    await rouse.fetch("/channel/phone", telegramMessage(fields));
    await rouse.ended("main", index + 1);
  }
  expect(model.calls.map(filesIn)).toEqual([[JPEG], [JPEG], [PDF], []]);
  expect(model.calls.map(({ tools }) => tools.length > 0)).toEqual([true, false, true, true]);
  expect(model.calls[3].text).toContain("it is gone");
});

test.each([
  ["OpenAI", responses, [true, true]],
  ["Anthropic", anthropic, [true, true]],
  ["Gemini", gemini, [true, true]],
  ["OpenRouter", openrouter, [true, true]],
  ["Groq", groq, [true, false]],
  ["a local server", local, [true, false]],
])("%s is given the files that it takes, and told of the others", async (_, dialect, taken) => {
  const [slack, provider] = [await slackStandIn(), await providerServer(dialect, () => ({ text: "Seen." }))];
  const rouse = await startRouse({ agents: [{ id: "model", ...provider.agent }], channels: [slack.bot] });
  const files = [slack.upload("a.png", "image/png", PNG), slack.upload("b.pdf", "application/pdf", PDF)];
  await rouse.fetch("/channel/slack", slackMessage("Look", { files }));
  expect(await rouse.ended()).toMatchObject([{ reply: "Seen." }]);
  const body = JSON.stringify(provider.calls.at(-1).body);
  expect([PNG, PDF].map((bytes) => body.includes(bytes.toString("base64")))).toEqual(taken);
  expect(body.includes("your model does not take it")).toBe(taken.includes(false));
});

test.each([
  [404, "No endpoints found that support image input"],
  [413, "Request too large"],
  [500, "image input is not supported"],
  [500, "Internal error"],
])("a turn does not die of a picture that gets %i, %s", async (code, message) => {
  const { slack, model, rouse, share } = await start((call) =>
    filesIn(call).length > 0 ? Response.json({ error: { message } }, { status: code }) : "ok",
  );
  await share(slack.upload("a.png", "image/png", PNG));
  for (let step = 0; step < 3; step++) await rouse.advance(60_000);
  expect(await rouse.ended()).toMatchObject([{ status: "done" }]);
  expect(model.calls.at(-1).text).toMatch(/You cannot open this file.*a\.png/);
});

const filtered = () =>
  Response.json({
    choices: [{ index: 0, message: { role: "assistant", content: "" }, finish_reason: "content_filter" }],
  });

test("a turn does not die of a picture that a content filter stops", async () => {
  const { slack, rouse, share } = await start((call) => (filesIn(call).length > 0 ? filtered() : "ok"));
  await share(slack.upload("a.png", "image/png", PNG));
  expect(await rouse.ended()).toMatchObject([{ status: "done", reply: "ok" }]);
});

test.each([
  ["an outage", () => status(503)],
  ["a model's slip", () => Response.json({ error: { code: "tool_use_failed" } }, { status: 400 })],
])("%s does not cost a turn its picture", async (_, failure) => {
  const { slack, model, rouse } = await start([failure, "ok"]);
  const fields = { ts: String(Date.now() / 1000), files: [slack.upload("a.png", "image/png", PNG)] };
  await rouse.fetch("/channel/slack", slackMessage("Look", fields));
  for (let step = 0; step < 2; step++) await rouse.advance(60_000);
  await rouse.ended();
  expect(model.calls.map(filesIn)).toEqual([[PNG], [PNG]]);
});

test.each([502, 520])("a picture that always gets a %i does not hold its session up for good", async (code) => {
  const { slack, model, rouse } = await start((call) => (filesIn(call).length > 0 ? status(code) : "ok"));
  const fields = { ts: String(Date.now() / 1000), files: [slack.upload("a.png", "image/png", PNG)] };
  await rouse.fetch("/channel/slack", slackMessage("Look", fields));
  for (let step = 0; step < 4; step++) await rouse.advance(6 * 60_000);
  expect(await rouse.messages()).toMatchObject([{ status: "done" }]);
  expect(model.calls.at(-1).text).toMatch(/You cannot open this file.*a\.png/);
});

test("after an approval the files are fetched again, and one that has gone is named", async () => {
  const service = await shop();
  const call = service.write("pay");
  const { slack, model, rouse, share } = await start(
    [call, "ok"],
    { skills: ["shop"], approve: ["shop_request"] },
    { skills: [service.skill] },
  );
  let isGone = false;
  await share(
    slack.upload("a.png", "image/png", PNG),
    slack.upload("b.pdf", "application/pdf", () => (isGone ? status(404) : new Response(PDF))),
  );
  const [request] = await requests(rouse);
  isGone = true;
  await decide(rouse, request);
  await rouse.ended();
  expect(model.calls.map(filesIn)).toEqual([[PNG, PDF], [PNG]]);
  expect(model.calls[1].text).toContain("it is gone");
});

test("an agent that is no model is told that it cannot open them", async () => {
  const gateway = await scriptedModel(["ok"]);
  const { slack, rouse, share } = await start(
    [],
    {},
    { agents: [{ id: "claw", type: "openclaw", url: gateway.url, token: "gateway-token" }] },
  );
  await share(slack.upload("a.png", "image/png", PNG));
  await rouse.ended();
  expect(gateway.calls[0].text).toMatch(/a\.png.*You cannot open the files/s);
});

test("with attachments: true, the files of each mail in a digest reach the model", async () => {
  const model = await scriptedModel(["ok"]);
  const { google, rouse, poll, reconfigure } = await startMailbox(
    { attachments: true, digest: "2m" },
    { config: { agents: [model.agent] } },
  );
  const large = padded(PDF, 7 * MB + 1);
  google.receive(mailWith(["invoice.pdf", "application/octet-stream", large], ["notes.txt", "text/plain", PNG]));
  google.receive(mailWith(["photo.jpg", "image/jpeg", JPEG]));
  await poll();
  await poll(180_000);
  await rouse.ended("gmail:inbox", 2);
  expect(filesIn(model.calls[0]).map((bytes, index) => bytes.equals([large, JPEG][index]))).toEqual([true, true]);
  expect(model.calls[0].text).toMatch(/invoice\.pdf.*cannot open: ⟦outside⟧notes\.txt.*photo\.jpg/s);

  await reconfigure({ attachments: undefined, digest: undefined });
  google.receive(mailWith(["photo.jpg", "image/jpeg", JPEG]));
  await poll();
  await rouse.ended("gmail:inbox", 3);
  expect(filesIn(model.calls[1])).toEqual([]);
});

test.each([1000, 2_000_000])("gmail_read lists the attachments of a mail of %i bytes", async (sizeEstimate) => {
  const model = await scriptedModel(
    ({ text, results }) => results[0] ?? { tool: "gmail_read", input: { id: /Id: ⟦outside⟧(\w+)/.exec(text)[1] } },
  );
  const { google, rouse, poll } = await startMailbox({ skills: ["gmail"] }, { config: { agents: [model.agent] } });
  google.receive({ ...mailWith(["invoice.pdf", "application/pdf", PDF]), sizeEstimate });
  await poll();
  const [{ reply }] = await rouse.ended("gmail:inbox");
  expect(reply).toContain(JSON.stringify([{ name: "invoice.pdf", mediaType: "application/pdf", size: PDF.length }]));
});
