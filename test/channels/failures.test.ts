import { expect, test } from "vitest";
import { chatService } from "../stand-ins/chat.ts";
import { feishuAnswer } from "../stand-ins/feishu.ts";
import { scriptedModel } from "../stand-ins/model.ts";
import { telegramError } from "../stand-ins/telegram.ts";
import { deliver, hook, receiver } from "../support/receiver.ts";
import { startRouse, until } from "../support/rouse.ts";

const refusal = (status, body) =>
  typeof body === "string" ? new Response(body, { status }) : Response.json(body, { status });
const telegram = (apiUrl) => ({ type: "telegram", token: "1:bot-token", chatId: "1", apiUrl });
const slackBot = (apiUrl) => ({ type: "slack", token: "xoxb-token", channel: "C1", apiUrl });
const byUrl = (type) => (url) => ({ type, url: `${url}/hook-path` });

const CASES = {
  blocked: ["setup", telegram, () => telegramError(403, "Forbidden: bot was blocked by the user")],
  kicked: ["setup", telegram, () => telegramError(403, "Forbidden: bot was kicked from the group chat")],
  revoked: ["setup", byUrl("slack"), () => refusal(403, "invalid_token")],
  prohibited: ["setup", byUrl("slack"), () => refusal(403, "action_prohibited")],
  tokenType: ["setup", slackBot, () => refusal(200, { ok: false, error: "not_allowed_token_type" })],
  forum: ["setup", byUrl("discord"), () => refusal(400, { code: 220001, message: "Needs a thread_name or thread_id" })],
  disabled: ["setup", byUrl("feishu"), () => feishuAnswer(19007, "Bot Not Enabled")],
  hasty: ["unavailable", byUrl("feishu"), () => feishuAnswer(9499, "too many request")],
  hasty400: ["unavailable", byUrl("feishu"), () => refusal(400, { code: 9499, msg: "too many request" })],
  malformed: ["dead", byUrl("feishu"), () => feishuAnswer(9499, "Bad Request")],
  forbidden: ["dead", byUrl("webhook"), () => refusal(403, "Forbidden")],
};

test("a wrong set-up or a rate limit keeps the reply waiting, with an alert, and only other refusals end it", async () => {
  const ids = Object.keys(CASES);
  const channelOf = async (id) => ({ id, ...CASES[id][1]((await chatService(CASES[id][2])).url) });
  const alerts = await receiver("alerts");
  const rouse = await startRouse({
    channels: [alerts.channel, ...(await Promise.all(ids.map(channelOf)))],
    webhooks: [hook("in", { replyTo: ids })],
  });
  await deliver(rouse, "hello");
  for (let attempt = 0; attempt < 7; attempt++) await rouse.advance(300_000);

  const [{ deliveries }] = await rouse.messages("webhook:in");
  const { problems } = await rouse.api("GET", "/api/status");
  for (const [id, [kind]] of Object.entries(CASES)) {
    expect.soft(deliveries.find(({ channel }) => channel === id).status, id).toBe(kind === "dead" ? "dead" : "waiting");
    if (kind === "dead") continue;
    expect.soft(problems.find(({ subject }) => subject === `channel:${id}`)?.kind, id).toBe(kind);
    expect.soft(alerts.texts.join()).toContain(`channel "${id}" is`);
  }
});

test.each([
  ["local", /\$\{MODEL_KEY\}.*set MODEL_KEY in \.dev\.vars, which `rouse serve` then takes up/, /wrangler/],
  ["free", /\$\{MODEL_KEY\}.*npx wrangler secret put MODEL_KEY/, /\.dev\.vars|rouse serve/],
])(
  "on the plan %s, an alert has the provider's sentence and the secret, and status this host's step",
  async (plan, step, other) => {
    const wrongKey = await scriptedModel(["never"], { apiKey: "another-key" });
    const empty = await scriptedModel(() => refusal(402, { error: { message: "Insufficient credits.", code: 402 } }));
    const alerts = await receiver("alerts");
    const agents = [
      { ...wrongKey.agent, id: "keyed", apiKey: "${MODEL_KEY}" },
      { ...empty.agent, id: "empty" },
      { ...empty.agent, id: "unset", apiKey: "${UNSET_KEY}" },
    ];
    const rouse = await startRouse(
      { agents, channels: [alerts.channel], webhooks: agents.map(({ id }) => hook(id, { agent: id })) },
      { env: { ROUSE_PLAN: plan, MODEL_KEY: "stale-key" } },
    );
    for (const { id } of agents) await deliver(rouse, "hello", { to: id });
    const alertOn = (id) => until(() => alerts.texts.find((text) => text.includes(`agent "${id}"`)));

    expect(await alertOn("keyed")).toContain("HTTP 401: Incorrect API key provided");
    expect(await alertOn("keyed")).toContain("It uses MODEL_KEY.");
    const { problems } = await rouse.api("GET", "/api/status");
    expect(problems.find(({ subject }) => subject === "agent:keyed").fix).toMatch(step);
    expect(await alertOn("empty")).toMatch(
      /is out of credit\.\nCause: .*HTTP 402: Insufficient credits\.\n.*Add credit/s,
    );
    expect(await alertOn("unset")).toMatch(/UNSET_KEY.*steps are in the dashboard/s);
    expect(alerts.texts.join()).not.toMatch(other);
    expect(alerts.texts.join()).not.toContain('{"');
    const { quotas = [] } = await rouse.api("GET", "/api/status");
    expect(quotas.length > 0).toBe(plan === "free");
  },
);
