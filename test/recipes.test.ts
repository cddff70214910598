import { readFileSync } from "node:fs";
import { sign } from "@octokit/webhooks-methods";
import JSON5 from "json5";
import { expect, test } from "vitest";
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

const setup = readFileSync("docs/start/setup.md", "utf8");

/** Runs a recipe as the manual has it, with stand-ins for the outside services. */
async function startRecipe(heading, script, now) {
  const config = JSON5.parse(/```json5\n(.*?)```/s.exec((page + setup).split(`## ${heading}\n`)[1])[1]);
  const [model, slack, telegram, ntfy, google, site] = await Promise.all(
    [() => scriptedModel(script), slackStandIn, telegramStandIn, ntfyStandIn, startGoogle, webSite].map((start) =>
      start(),
    ),
  );
  const mailbox = google.entry();
  // OpenRouter reports each call's cost. The stand-in does not, so it needs a price.
  const standIn = { baseUrl: model.baseUrl, api: "openrouter", price: { input: 3, output: 15 } };
  for (const agent of config.agents ?? []) Object.assign(agent, standIn);
  for (const channel of config.channels) if (channel.token) channel.apiUrl = { slack, telegram }[channel.type].url;
  for (const account of config.gmail ?? []) account.endpoints = mailbox.endpoints;
  for (const watch of config.watches ?? []) watch.url = `${site.url}/feed`;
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
    BUILDS_SECRET: SECRET,
    ALERTS_SECRET: SECRET,
    GITHUB_WEBHOOK_SECRET: SECRET,
  };
  site.pages.feed = atom([post(1)]);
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

test("the assistant of the set-up page posts a reminder at its time", async () => {
  const input = { id: "stretch", at: "2030-01-01T09:10", message: "Stretch", reminder: true };
  const script = [{ tool: "cron_add", input }, "I will."];
  const { rouse, telegram, pass } = await startRecipe("4. Write the config", script, "2030-01-01T08:00:00Z");
  await rouse.fetch("/channel/phone", telegramMessage({ text: "Remind me in ten minutes to stretch" }));
  await rouse.ended("main");
  await pass(10 * MINUTE);
  await rouse.ended("main", 2);
  expect(telegram.posts.map(({ shown }) => shown)).toEqual(["I will.", "Stretch"]);
});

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
  expect(model.calls[0].text).toMatch(/02:00.*webhook:builds.*shop ended as failure.*gmail:inbox.*Your parcel/s);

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
  expect(page.match(/```json5/g)).toHaveLength(5);
});
