import { hook } from "../../../support/receiver.ts";
import { SITE } from "../../support/site.ts";
import { config as basic } from "../config.ts";

const model = { type: "openai", baseUrl: "${MODEL_URL}", model: "scripted" };
const skills = ["cron", "memory", "shop"];

export const config = {
  timezone: basic.timezone,
  alertTo: "alerts",
  agents: [
    { id: "assistant", ...model, skills },
    { id: "careful", ...model, skills: ["shop"], approve: ["shop_request"] },
  ],
  skills: [{ id: "shop", type: "fetch", hosts: [new URL(SITE).host], methods: ["GET", "POST"] }],
  channels: [...basic.channels, { id: "quiet", type: "webhook", url: "${QUIET_URL}", quietHours: "05:00-09:00" }],
  cron: [{ id: "briefing", schedule: "0 20 * * *", message: "Sum up.", include: ["webhook:news"] }],
  webhooks: [
    hook("in", { when: 'payload.text != "filtered"' }),
    hook("mixed", { sessionId: "mixed" }),
    hook("skilled", { skills }),
    hook("ask", { agent: "careful", skills: ["shop"] }),
    hook("news", { agent: "relay", replyTo: [] }),
    hook("quiet", { replyTo: "quiet" }),
    hook("page", { replyTo: "pager" }),
    hook("digest", { digest: "1h" }),
  ],
  watches: [
    { id: "rss", type: "feed", url: `${SITE}/rss` },
    { id: "atom", type: "feed", url: `${SITE}/atom` },
    { id: "page", type: "page", url: `${SITE}/page` },
    { id: "part", type: "page", url: `${SITE}/page`, select: ".price, a" },
    { id: "items", type: "json", url: `${SITE}/json`, items: "items" },
    { id: "value", type: "json", url: `${SITE}/json`, select: "state" },
  ],
};
