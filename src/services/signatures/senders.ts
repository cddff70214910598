import { valueAt } from "../../lib/paths.ts";
import { HOUR } from "../../lib/time.ts";
import type { Sender, Signature, Token } from "../../types/sender.ts";
import { answerChallenge } from "./hmac.ts";

export const PROVIDERS = [
  "github",
  "gitlab",
  "gitea",
  "stripe",
  "sentry",
  "slack",
  "standard",
  "linear",
  "shopify",
  "grafana",
  "bearer",
  "url",
] as const;

const authorization: Token = { token: "authorization", header: "Authorization" };

const standardSignature = (brand: string): Signature => ({
  header: `${brand}-signature`,
  prefix: "v1,",
  encoding: "base64",
  separator: " ",
  timestamp: { header: `${brand}-timestamp` },
  idHeader: `${brand}-id`,
  preamble: ({ id, timestamp }) => `${id}.${timestamp}.`,
  base64Key: true,
});

/** Common habits, for senders that Rouse knows nothing about. */
export const generic = {
  id: [{ header: "Idempotency-Key" }],
  event: [{ field: "type" }, { field: "event" }],
  action: [{ field: "action" }],
} satisfies Partial<Sender>;

/** `hmac` is described in the config, and `custom` in the owner's code. */
export const senders: Record<(typeof PROVIDERS)[number], Sender> = {
  // Ahead of GitHub, whose headers it also sends: a 401 names the first sender that fits.
  gitea: {
    proofs: ["X-Gitea-Signature", "X-Forgejo-Signature"].map((header) => ({ header, formField: "payload" })),
    id: "content", // A replay gets a new X-Gitea-Delivery.
    event: [{ header: "X-Gitea-Event" }, { header: "X-Forgejo-Event" }],
    action: [{ field: "action" }],
    setup: "Repository Settings > Webhooks: the URL as Target URL, method POST, and the secret as Secret.",
  },
  github: {
    proofs: [{ header: "X-Hub-Signature-256", prefix: "sha256=" }],
    id: [{ header: "X-GitHub-Delivery" }],
    event: [{ header: "X-GitHub-Event" }],
    action: [{ field: "action" }],
    pings: ["ping"],
    setup: "Repository Settings > Webhooks: the URL as Payload URL, either content type, and the secret as Secret.",
  },
  standard: {
    proofs: [standardSignature("webhook"), standardSignature("svix")],
    event: [{ field: "type" }],
    challenge(headers, secret) {
      const challenge = headers.get("webhook-challenge");
      return challenge ? answerChallenge(standardSignature("webhook"), secret, challenge) : undefined;
    },
    setup: "Add the URL as an endpoint, and use its signing secret (whsec_…) as the secret.",
  },
  gitlab: {
    proofs: [{ token: "header", header: "X-Gitlab-Token" }, standardSignature("webhook")],
    id: [{ header: "webhook-id" }, { header: "Idempotency-Key" }],
    event: [{ field: "object_kind" }, { header: "X-Gitlab-Event" }],
    action: [{ field: "object_attributes.action" }],
    setup: "Project Settings > Webhooks: the URL, and the secret as Secret token (or use the signing token as secret).",
  },
  stripe: {
    proofs: [
      {
        header: "Stripe-Signature",
        prefix: "v1=",
        separator: ",",
        timestamp: { item: "t=" },
        preamble: ({ timestamp }) => `${timestamp}.`,
      },
    ],
    id: [{ field: "id" }],
    event: [{ field: "type" }],
    setup: "Add the URL as a webhook endpoint, and use its whole signing secret (whsec_…) as the secret.",
  },
  sentry: {
    proofs: [{ header: "Sentry-Hook-Signature" }],
    id: "content", // Request-ID changes with each attempt.
    event: [{ header: "Sentry-Hook-Resource" }],
    action: [{ field: "action" }],
    pings: ["installation"],
    setup: "Make an internal integration with the URL as Webhook URL, and use its Client Secret as the secret.",
  },
  slack: {
    proofs: [
      {
        header: "X-Slack-Signature",
        prefix: "v0=",
        timestamp: { header: "X-Slack-Request-Timestamp" },
        preamble: ({ timestamp }) => `v0:${timestamp}:`,
      },
    ],
    id: [{ field: "event_id" }, { field: "trigger_id" }],
    event: [
      { field: "event.type" },
      { field: "type" },
      { field: "command" },
      // Rouse's own replies come back as bots' posts, and would otherwise loop.
      ({ payload }) => (valueAt(payload, ["event", "bot_id"]) ? "bot_message" : undefined),
    ],
    action: [{ field: "event.subtype" }],
    pings: ["app_rate_limited", "bot_message"],
    handshake: (payload) =>
      valueAt(payload, ["type"]) === "url_verification" ? { challenge: valueAt(payload, ["challenge"]) } : undefined,
    setup: "In the app's Event Subscriptions, enter the URL as Request URL; the secret is its Signing Secret.",
  },
  linear: {
    proofs: [{ header: "Linear-Signature" }],
    id: [
      // Made of signed fields that a retry keeps; the body as a whole changes with its time of sending.
      ({ payload }) => {
        const fields = [["type"], ["action"], ["data", "id"], ["createdAt"]].map((path) => valueAt(payload, path));
        return fields.every((value) => typeof value === "string") ? fields.join(":") : undefined;
      },
      // Linear-Delivery is not signed, so a copy could carry any.
      ({ payload }) => JSON.stringify({ ...Object(payload), webhookTimestamp: undefined }),
    ],
    event: [{ field: "type" }],
    action: [{ field: "action" }],
    // A retry may keep its first time, and the last comes after seven hours. The signed id makes a copy a duplicate.
    sentAt: { field: "webhookTimestamp", toleranceMs: 8 * HOUR },
    setup: "Settings > API > Webhooks: enter the URL, and use the webhook's signing secret as the secret.",
  },
  shopify: {
    proofs: ["X-Shopify-Hmac-Sha256", "Shopify-Hmac-Sha256"].map((header) => ({ header, encoding: "base64" })),
    id: [{ header: "X-Shopify-Webhook-Id" }, { header: "Shopify-Webhook-Id" }],
    event: [{ header: "X-Shopify-Topic" }, { header: "Shopify-Topic" }],
    action: [{ header: "Shopify-Action" }],
    setup: "Subscribe the URL with format JSON; the secret is the app's client secret, or the key shown by the store.",
  },
  // It sends no id, and a reminder may equal the first alert byte for byte, so the content is no id either.
  grafana: {
    proofs: [{ header: "X-Grafana-Alerting-Signature" }, authorization],
    event: [{ field: "status" }],
    setup: "Add a Webhook contact point with the URL, and the secret as its HMAC secret or Bearer credentials.",
  },
  bearer: {
    ...generic,
    proofs: [authorization],
    setup: 'POST to the URL with "Authorization: Bearer <secret>", or with the secret as the Basic password.',
  },
  url: {
    ...generic,
    proofs: [{ token: "path" }],
    setup: "POST to the URL, with the secret in place of <secret>.",
  },
};
