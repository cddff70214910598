import { ADDRESS, CLIENT, PUSH_ACCOUNT } from "../../stand-ins/google.ts";
import { hook } from "../../support/receiver.ts";
import { NODE_TOKEN } from "../support/outside.ts";

/** A zone where the hour is now 6, so that the jobs' noon and the budgets' midnight are both hours away. */
function morningZone() {
  const hoursBehind = ((new Date().getUTCHours() - 6 + 36) % 24) - 12;
  return `Etc/GMT${hoursBehind < 0 ? "" : "+"}${hoursBehind}`;
}

const model = { type: "openai", baseUrl: "${MODEL_URL}", model: "scripted" };

export const config = {
  timezone: morningZone(),
  alertTo: "alerts",
  agents: [
    { id: "assistant", ...model },
    { id: "three-turns", ...model, budget: { turnsPerDay: 3 } },
    { id: "few-tokens", ...model, budget: { tokensPerDay: 45 } },
    { id: "laptop", type: "node", node: "macbook", token: NODE_TOKEN },
  ],
  channels: [
    { id: "chat", type: "webhook", url: "${CHAT_URL}" },
    { id: "pager", type: "webhook", url: "${PAGER_URL}" },
    { id: "alerts", type: "webhook", url: "${ALERTS_URL}" },
  ],
  sessions: ["three-turns", "few-tokens", "laptop"].map((id) => ({ id, agent: id })),
  cron: [
    { id: "briefing", schedule: "0 12 * * *", message: "briefing", sessionId: "main" },
    { id: "disabled", schedule: "0 12 * * *", message: "disabled" },
  ],
  webhooks: [
    hook("in", { sessionId: "main" }),
    hook("page", { sessionId: "pages", replyTo: "pager" }),
    hook("page-and-chat", { sessionId: "pages", replyTo: ["chat", "pager"] }),
    hook("digest", { digest: "1h" }),
  ],
  gmail: [
    {
      id: "inbox",
      userId: ADDRESS,
      ...CLIENT,
      refreshToken: "refresh-token-1",
      pubsubTopicName: "projects/my-project/topics/gmail-events",
      pushServiceAccount: PUSH_ACCOUNT,
      messageTemplate: "{mail.subject}",
      endpoints: { api: "${GOOGLE_URL}", token: "${GOOGLE_URL}/token", jwks: "${GOOGLE_URL}/certs" },
    },
  ],
};
