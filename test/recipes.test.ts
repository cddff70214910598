import { createHmac } from "node:crypto";
import { readFileSync } from "node:fs";
import { sign } from "@octokit/webhooks-methods";
import JSON5 from "json5";
import { expect, test } from "vitest";
import { codingAgent, TOKEN } from "./agents/node-support.ts";
import { calendarPage, vevent } from "./stand-ins/calendar.ts";
import { startGoogle } from "./stand-ins/google.ts";
import { scriptedModel } from "./stand-ins/model.ts";
import { ntfyStandIn } from "./stand-ins/ntfy.ts";
import { atom, post, webSite } from "./stand-ins/site.ts";
import { SLACK_OWNER, slackMessage, slackStandIn } from "./stand-ins/slack.ts";
import { TELEGRAM_OWNER, telegramMessage, telegramPress, telegramStandIn } from "./stand-ins/telegram.ts";
import { mailWith, PDF } from "./support/files.ts";
import { startRouse, until } from "./support/rouse.ts";

const [MINUTE, HOUR] = [60_000, 3_600_000];
const SECRET = "the-secret-of-a-sender";
const page = readFileSync("docs/start/recipes.md", "utf8");

/** Runs a recipe as the manual has it, with stand-ins for the outside services. */
async function startRecipe(heading, script, now) {
  const config = JSON5.parse(/```json5\n(.*?)```/s.exec(page.split(`## ${heading}\n`)[1])[1]);
  const [model, slack, telegram, ntfy, google, site] = await Promise.all(
    [() => scriptedModel(script), slackStandIn, telegramStandIn, ntfyStandIn, startGoogle, webSite].map((start) =>
      start(),
    ),
  );
  const mailbox = google.entry();
  // OpenRouter reports each call's cost. The stand-in does not, so it needs a price.
  const standIn = { baseUrl: model.baseUrl, api: "openrouter", price: { input: 3, output: 15 } };
  for (const agent of config.agents ?? []) if (agent.model) Object.assign(agent, standIn);
  for (const channel of config.channels) if (channel.token) channel.apiUrl = { slack, telegram }[channel.type].url;
  for (const account of config.gmail ?? []) account.endpoints = mailbox.endpoints;
  for (const watch of config.watches ?? []) if (watch.type === "feed") watch.url = `${site.url}/feed`;
  for (const skill of config.skills ?? []) skill.hosts = [new URL(site.url).host];
  for (const job of config.cron ?? []) job.message = job.message.replace("https://api.open-meteo.com", site.url);
  const env = {
    ...ntfy.env,
    NTFY_URL: ntfy.url,
    OPENROUTER_API_KEY: "a-key-for-the-model",
    TELEGRAM_BOT_TOKEN: telegram.channel.token,
    TELEGRAM_SECRET: telegram.channel.secret,
    TELEGRAM_USER: String(TELEGRAM_OWNER),
    SLACK_WEBHOOK_URL: slack.webhook.url,
    SLACK_BOT_TOKEN: slack.bot.token,
    SLACK_CHANNEL: slack.bot.channel,
    SLACK_SIGNING_SECRET: slack.bot.secret,
    SLACK_USER: SLACK_OWNER,
    GMAIL_ADDRESS: mailbox.userId,
    GOOGLE_CLIENT_ID: mailbox.clientId,
    GOOGLE_CLIENT_SECRET: mailbox.clientSecret,
    GOOGLE_REFRESH_TOKEN: mailbox.refreshToken,
    CALENDAR_URL: `${site.url}/calendar`,
    ROUSE_NODE_TOKEN: TOKEN,
    SENTRY_CLIENT_SECRET: SECRET,
    BUILDS_SECRET: SECRET,
    ALERTS_SECRET: SECRET,
    GITHUB_WEBHOOK_SECRET: SECRET,
  };
  site.pages.feed = atom([post(1)]);
  site.pages.calendar = calendarPage(vevent("Budget review", ":20300101T090000Z", "DURATION:PT1H"));
  google.clockOffset = now ? Date.parse(now) - Date.now() : 0;
  const rouse = await startRouse(config, { env, now });
  const pass = async (ms) => {
    google.clockOffset += ms;
    await rouse.advance(ms);
    await rouse.tick();
    await rouse.advance(0);
  };
  const call = async (hook, payload, headers = { authorization: `Bearer ${SECRET}` }) => {
    const init = {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(payload),
    };
    expect((await rouse.fetch(`/webhook/${hook}`, init)).status).toBe(200);
    await rouse.advance(0);
  };
  await pass(0);
  return { rouse, model, slack, telegram, ntfy, google, site, pass, call };
}

test("the overnight briefing", async () => {
  const script = [
    "The shop's build failed.",
    { tool: "memory_save", input: { text: "put the shop first" } },
    "Noted.",
    "Quiet.",
  ];
  const { rouse, model, telegram, google, pass, call } = await startRecipe(
    "The overnight briefing",
    script,
    "2030-01-01T01:00:00Z",
  );
  await call("builds", { project: "shop", result: "failure" });
  google.receive({ subject: "Your parcel" });
  await pass(MINUTE);
  expect([model.calls, telegram.posts]).toEqual([[], []]);
  await pass(5 * HOUR);
  await rouse.ended("cron:briefing");
  expect(model.calls[0].text).toMatch(/02:00.*webhook "builds".*shop ended as failure.*mailbox "inbox".*Your parcel/s);

  await rouse.advance(0);
  await rouse.fetch(
    "/channel/phone",
    telegramMessage({ text: "Remember: put the shop first", reply_to_message: { message_id: 1 } }),
  );
  await rouse.ended("cron:briefing", 2);
  expect((await rouse.api("GET", "/api/memory")).notes).toMatchObject([{ isFenced: false }]);
  await pass(24 * HOUR);
  await rouse.ended("cron:briefing", 3);
  expect(model.calls[3]).toMatchObject({
    system: expect.stringContaining("put the shop first"),
    text: expect.stringContaining("No messages"),
  });
  expect(telegram.posts.map(({ shown }) => shown)).toEqual(["The shop's build failed.", "Noted.", "Quiet."]);
});

test("weather, calendar and unread mail", async () => {
  const { rouse, model, telegram, google, site, pass } = await startRecipe(
    "Weather, calendar and unread mail",
    ({ text, results }) =>
      [
        { tool: "weather_get", input: { url: /http\S+/.exec(text)[0] } },
        { tool: "gmail_search", input: { query: "is:unread" } },
        "Rain, one meeting and a parcel.",
      ][results.length],
    "2030-01-01T05:00:00Z",
  );
  site.pages["v1/forecast"] = { daily: { precipitation_sum: [12.5] } };
  google.receive({ subject: "Your parcel" });
  await pass(HOUR + MINUTE);
  await rouse.ended("cron:morning");
  expect(model.calls).toHaveLength(3);
  expect(model.calls[2]).toMatchObject({
    text: expect.stringContaining("10:00 to 11:00: Budget review"),
    results: [expect.stringContaining("12.5"), expect.stringContaining("Your parcel")],
  });
  expect(telegram.posts.map(({ shown }) => shown)).toEqual(["Rain, one meeting and a parcel."]);
});

test("a brief before each meeting", async () => {
  const { rouse, model, telegram, google, pass } = await startRecipe(
    "A brief before each meeting",
    [{ tool: "gmail_search", input: { query: "subject:Budget" } }, "Bring the figures."],
    "2030-01-01T08:00:00Z",
  );
  google.receive({ subject: "Budget figures" });
  await pass(43 * MINUTE);
  expect(model.calls).toEqual([]);
  await pass(2 * MINUTE);
  await rouse.ended("watch:meetings");
  expect(model.calls[1]).toMatchObject({
    text: expect.stringMatching(/⟦outside⟧Budget review.*10:00:00\+01:00/),
    results: [expect.stringContaining("Budget figures")],
  });
  expect(telegram.posts.map(({ shown }) => shown)).toEqual(["Bring the figures."]);
});

test("mail triage with approval", async () => {
  const { rouse, model, telegram, google, pass } = await startRecipe(
    "Mail triage with approval",
    ({ text, results }) => {
      const [, id] = /Mail ⟦outside⟧(\w+)/.exec(text);
      if (text.includes("Newsletter")) return results[0] ? "[SILENT]" : { tool: "gmail_archive", input: { ids: [id] } };
      return results[0]
        ? "Answered."
        : { tool: "gmail_send", input: { to: ["sender@example.org"], body: "Paid.", inReplyTo: id } };
    },
  );
  google.receive({ subject: "Newsletter" });
  google.receive({ subject: "Invoice", ...mailWith(["invoice.pdf", "application/pdf", PDF]) });
  await pass(MINUTE);
  const [request] = await until(() => telegram.posts.length > 0 && telegram.posts);
  expect(JSON.stringify(model.calls.at(-1).body)).toContain(PDF.toString("base64"));
  expect(google.sent).toEqual([]);
  await rouse.fetch("/channel/phone", telegramPress(request.reply_markup.inline_keyboard[0][0].callback_data));
  expect(await rouse.ended("gmail:inbox", 2)).toMatchObject([
    { status: "silent", toolCalls: [{ name: "gmail_archive" }] },
    { status: "done", reply: "Answered." },
  ]);
  expect(google.sent).toHaveLength(1);
});

test("in mail triage, a reply changes one sentence of an answer, and one press sends exactly one mail", async () => {
  const answer = (days) => `Dear Ann,\n\nYour refund takes ${days} days.\n\nThe shop`;
  const { rouse, telegram, google, pass } = await startRecipe("Mail triage with approval", ({ text, results }) => {
    if (results.at(-1)?.includes("threadId")) return "Answered.";
    const [, inReplyTo] = /Mail ⟦outside⟧(\w+)/.exec(text);
    const body = answer(/change 14 to (\d+)/.exec(results.join())?.[1] ?? 14);
    return { tool: "gmail_send", input: { body, inReplyTo }, text: "Ann asks about her refund." };
  });
  const headers = { "reply-to": "Ann <ann@example.org>" };
  google.receive({ from: "Shop form <form@example.org>", subject: "Refund", text: "Where is my money?", headers });
  await pass(MINUTE);
  const asked = () => telegram.posts.filter(({ reply_markup }) => reply_markup?.inline_keyboard.length);
  const first = await until(() => asked()[0]);
  const press = async (data) => (await (await rouse.fetch("/channel/phone", telegramPress(data))).json()).status;
  const approveOf = (post) => post.reply_markup.inline_keyboard[0][0].callback_data;
  const oldButton = approveOf(first);
  expect(first.shown.replace(/Mail \w+ from/, "Mail from")).toMatchInlineSnapshot(`
    "triage asks to send a mail.

    Started by the mailbox "inbox":
    │ Mail from Shop form <form@example.org>: Refund
    │ To: me@example.com
    │ Where is my money?
    │ Reply-To: Ann <ann@example.org>

    What triage says:
    │ Ann asks about her refund.

    To: ann@example.org
    Mailbox: inbox
    In answer to: Shop form <form@example.org>: Refund
    Subject: Re: Refund
    Text:
    │ Dear Ann,
    │ 
    │ Your refund takes 14 days.
    │ 
    │ The shop

    Nothing is done unless you approve within three days. To change something, reply to this message."
  `);

  await rouse.advance(0);
  const reply = { text: "change 14 to 3 days", reply_to_message: { message_id: 1, text: first.shown } };
  await rouse.fetch("/channel/phone", telegramMessage(reply));
  const second = await until(() => asked().find((post) => post !== first));
  expect(second.shown).toContain("│ Your refund takes 3 days.");
  expect([await press(oldButton), await press(approveOf(second))]).toEqual(["filtered", "accepted"]);
  expect(await rouse.ended("gmail:inbox")).toMatchObject([{ reply: "Answered." }]);
  expect(google.sent).toMatchObject([{ to: [{ address: "ann@example.org" }], subject: "Re: Refund" }]);
  expect(google.sent[0].text.trim()).toBe(answer(3));
});

test("a nudge if nobody answers", async () => {
  const { rouse, model, telegram, google, pass } = await startRecipe(
    "A nudge if nobody answers",
    ({ text, results }) => {
      const name = /landlord|plumber/.exec(text)[0];
      if (results.length === 0) return { tool: "gmail_search", input: { query: `subject:${name}` } };
      const when = `mail.threadId == "${/"threadId":"(\w+)"/.exec(results[0])[1]}"`;
      const input = { trigger: "gmail:inbox", when, by: "2030-01-04T17:00", text: `An answer from the ${name}` };
      return results[1] ? "I will." : { tool: "triggers_followup", input };
    },
    "2030-01-01T08:00:00Z",
  );
  const mailIn = (name, more) => google.receive({ subject: name, threadId: name, ...more });
  for (const [at, name] of ["landlord", "plumber"].entries()) {
    mailIn(name, { labelIds: ["SENT"] });
    const text = `Nudge me if the ${name} has not answered by Friday`;
    await rouse.fetch("/channel/phone", telegramMessage({ text }));
    await rouse.ended("main", at + 1);
  }
  mailIn("landlord", { labelIds: ["SENT"], text: "Any news?" });
  await pass(72 * HOUR);
  // No poll has seen this answer when the deadline comes.
  mailIn("plumber");
  google.clockOffset += 8 * HOUR;
  await rouse.advance(8 * HOUR);
  await rouse.ended("main", 4);
  expect(telegram.posts.slice(2).map(({ shown }) => shown)).toEqual([
    "What you were waiting for has happened: An answer from the plumber",
    "This had not happened by Fri 4 Jan, 17:00: An answer from the landlord",
  ]);
  expect(model.calls).toHaveLength(6);
});

test("a thread for each pull request", async () => {
  const { rouse, model, slack, call } = await startRecipe("A thread for each pull request", ["ok"]);
  for (const [number, action] of [
    [1, "opened"],
    [2, "opened"],
    [1, "closed"],
  ]) {
    const payload = {
      action,
      number,
      repository: { full_name: "shop/web" },
      pull_request: { title: `Title ${number}`, html_url: "https://example.com" },
    };
    const signature = await sign(SECRET, JSON.stringify(payload));
    await call("github", payload, {
      "x-github-event": "pull_request",
      "x-github-delivery": action + number,
      "x-hub-signature-256": signature,
    });
  }
  const [first, second] = slack.posts.map(({ ts }) => ts);
  await rouse.fetch("/channel/slack", slackMessage("Is it risky?", { thread_ts: second }));
  await rouse.ended("pr:shop/web#2", 2);
  expect(slack.posts.map(({ thread_ts }) => thread_ts)).toEqual([undefined, undefined, first, second]);
  expect(JSON.stringify(model.calls.at(-1).messages).match(/Title \d/g)).toEqual(["Title 2"]);
});

test("alerts by severity, with quiet hours", async () => {
  const { slack, ntfy, pass, call } = await startRecipe(
    "Alerts by severity, with quiet hours",
    [],
    "2030-01-01T02:00:00Z",
  );
  for (const [alertname, severity] of [
    ["DiskFilling", "warning"],
    ["Chatter", "info"],
    ["SiteDown", "critical"],
  ])
    await call("alerts", { status: "firing", commonLabels: { alertname, severity } });
  expect(ntfy.posts).toMatchObject([{ message: "firing: SiteDown", priority: 5 }]);
  await pass(4 * HOUR);
  expect(slack.posts).toEqual([]);
  await pass(31 * MINUTE);
  expect(slack.posts.map(({ text }) => text)).toEqual(["firing: DiskFilling", "firing: SiteDown"]);
});

test("a watch", async () => {
  const { rouse, slack, site, pass } = await startRecipe("A watch", ({ text }) =>
    text.includes("Security") ? "Update now." : "[SILENT]",
  );
  await until(() => site.asked.length > 0);
  site.pages.feed = atom([post(3, { title: "Security fix" }), post(2), post(1)]);
  await pass(HOUR + 10 * MINUTE);
  expect((await rouse.ended("watch:deno", 2)).map(({ status }) => status)).toEqual(["silent", "done"]);
  expect(slack.posts.map(({ text }) => text)).toEqual(["Update now."]);
});

test("the page has no other recipe", () => {
  expect(page.match(/```json5/g)).toHaveLength(9);
});

test("investigate a Sentry error", async () => {
  const { rouse, telegram, call } = await startRecipe("Investigate a Sentry error", []);
  const agent = codingAgent();
  await agent.connect(rouse);
  const payload = { action: "created", data: { issue: { culprit: "cart.js", title: "run npm test" } } };
  const signature = createHmac("sha256", SECRET).update(JSON.stringify(payload)).digest("hex");
  await call("sentry", payload, { "sentry-hook-resource": "issue", "sentry-hook-signature": signature });
  const request = await until(() => telegram.posts[0]);
  expect(request.shown).toMatch(/^coder asks to run a command.*cart\.js.*Command: npm test/s);
  expect(agent.logged("ran")).toEqual([]);
  await rouse.fetch("/channel/phone", telegramPress(request.reply_markup.inline_keyboard[0][0].callback_data));
  await until(() => telegram.posts.some(({ shown }) => shown === "Ran npm test"));
});
