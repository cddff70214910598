import { createHmac, randomUUID } from "node:crypto";
import { sign as signGitHub } from "@octokit/webhooks-methods";
import { getHmac as signShopify } from "@shopify/shopify-api/test-helpers";
import { Webhook } from "standardwebhooks";
import Stripe from "stripe";

/** Valid as Standard Webhooks' base64, and as anyone else's text. */
export const SECRET = `whsec_${Buffer.from("the secret of these tests").toString("base64")}`;
export const OTHER_SECRET = `whsec_${Buffer.from("some other secret entirely").toString("base64")}`;

export interface Attempt {
  secret: string;
  /** Names the event. A resend is another attempt with the same name. */
  name: string;
  time: number;
}

const hex = (secret, text) => createHmac("sha256", secret).update(text).digest("hex");
const seconds = (time) => String(Math.floor(time / 1000));
const json = (name, fields = {}) => JSON.stringify({ ...fields, title: `Café ${name}` }, null, 1);

const standardHeaders = (brand, { secret, name, time }, body) => ({
  [`${brand}-id`]: name,
  [`${brand}-timestamp`]: seconds(time),
  [`${brand}-signature`]: `v1a,c2tpcHBlZA== ${new Webhook(secret).sign(name, new Date(time), body)}`,
});

const standard = (brand) => ({
  hook: { provider: "standard", events: ["invoice.paid"] },
  signs: ["body", "time"],
  make(attempt: Attempt) {
    const body = json(attempt.name, { type: "invoice.paid" });
    return { body, headers: standardHeaders(brand, attempt, body) };
  },
});

const shopify = (brand) => ({
  hook: { provider: "shopify", events: ["orders/create"] },
  signs: ["body"],
  make: ({ secret, name }: Attempt, body = json(name)) => ({
    body,
    headers: {
      [`${brand}-hmac-sha256`]: signShopify(body, secret),
      [`${brand}-topic`]: "orders/create",
      [`${brand}-webhook-id`]: name,
      [`${brand}-event-id`]: "shared",
    },
  }),
});

const gitea = (type, encode) => ({
  hook: { provider: "gitea", events: ["issues.opened"] },
  signs: ["body"],
  make: ({ secret, name }: Attempt, text = json(name, { action: "opened" })) => ({
    body: encode(text),
    headers: {
      "content-type": type,
      "x-gitea-signature": hex(secret, text),
      "x-hub-signature-256": `sha256=${hex(secret, text)}`,
      "x-gitea-event": "issues",
      "x-gitea-delivery": randomUUID(),
    },
  }),
});

const github = (type, encode) => ({
  hook: { provider: "github", events: ["issues.opened"] },
  signs: ["body"],
  make: async ({ secret, name }: Attempt, body = encode(json(name, { action: "opened" }))) => ({
    body,
    headers: {
      "content-type": type,
      "x-hub-signature-256": await signGitHub(secret, body),
      "x-github-event": "issues",
      "x-github-delivery": name,
    },
  }),
});

const asJson = ["application/json", (text) => text] as const;
const asForm = ["application/x-www-form-urlencoded", (payload) => new URLSearchParams({ payload }).toString()] as const;
const mergeRequest = { object_kind: "merge_request", object_attributes: { action: "merge" } };

/** Each sender as its vendor describes it, signed by the vendor's package where there is one. */
export const SENDERS = {
  github: github(...asJson),
  "github-form": github(...asForm),
  gitea: gitea(...asJson),
  "gitea-form": gitea(...asForm),
  standard: standard("webhook"),
  svix: standard("svix"),
  shopify: shopify("x-shopify"),
  "shopify-events": shopify("shopify"),
  "gitlab-token": {
    hook: { provider: "gitlab", events: ["merge_request.merge"] },
    signs: [],
    make: ({ secret, name }: Attempt) => ({
      body: json(name, mergeRequest),
      headers: { "x-gitlab-token": secret, "idempotency-key": name, "x-gitlab-event-uuid": "shared" },
    }),
  },
  "gitlab-signed": {
    hook: { provider: "gitlab", events: ["Merge Request Hook"] },
    signs: ["body", "time"],
    make: (attempt: Attempt, body = json(attempt.name, mergeRequest)) => ({
      body,
      headers: { ...standardHeaders("webhook", attempt, body), "x-gitlab-event": "Merge Request Hook" },
    }),
  },
  stripe: {
    hook: { provider: "stripe", events: ["charge.failed"] },
    signs: ["body", "time"],
    make({ secret, name, time }: Attempt) {
      const payload = json(name, { id: name, type: "charge.failed" });
      const header = Stripe.webhooks.generateTestHeaderString({ payload, secret, timestamp: Number(seconds(time)) });
      return { body: payload, headers: { "stripe-signature": header.replace(",", `,v1=${"0".repeat(64)},v0=ab,`) } };
    },
  },
  sentry: {
    hook: { provider: "sentry", events: ["issue.created"] },
    signs: ["body"],
    make: ({ secret, name }: Attempt, body = json(name, { action: "created" })) => ({
      body,
      headers: {
        "sentry-hook-signature": hex(secret, body),
        "sentry-hook-resource": "issue",
        "request-id": randomUUID(),
      },
    }),
  },
  slack: {
    hook: { provider: "slack", events: ["app_mention"] },
    signs: ["body", "time"],
    make: (
      { secret, name, time }: Attempt,
      body = json(name, { type: "event_callback", event_id: name, event: { type: "app_mention" } }),
    ) => ({
      body,
      headers: {
        "x-slack-request-timestamp": seconds(time),
        "x-slack-signature": `v0=${hex(secret, `v0:${seconds(time)}:${body}`)}`,
      },
    }),
  },
  linear: {
    hook: { provider: "linear", events: ["Issue.create"] },
    signs: ["body", "time"],
    make({ secret, name, time }: Attempt) {
      const event = { type: "Issue", action: "create", data: { id: name }, createdAt: "2026-01-01T00:00:00.000Z" };
      const body = json(name, { ...event, webhookId: "shared", webhookTimestamp: time });
      return { body, headers: { "linear-signature": hex(secret, body), "linear-delivery": randomUUID() } };
    },
  },
  grafana: {
    hook: { provider: "grafana", events: ["firing"] },
    signs: ["body"],
    noId: true,
    make: ({ secret, name }: Attempt, body = json(name, { status: "firing" })) => ({
      body,
      headers: { "x-grafana-alerting-signature": hex(secret, body) },
    }),
  },
  "grafana-timed": {
    hook: { provider: "grafana", timestampHeader: "X-Time" },
    signs: ["body", "time"],
    noId: true,
    make: ({ secret, name, time }: Attempt, body = json(name, { status: "firing" })) => ({
      body,
      headers: { "x-grafana-alerting-signature": hex(secret, `${seconds(time)}:${body}`), "x-time": seconds(time) },
    }),
  },
  alertmanager: {
    hook: { provider: "grafana", events: ["resolved"] },
    signs: [],
    noId: true,
    make: ({ secret, name }: Attempt) => ({
      body: json(name, { status: "resolved" }),
      headers: { authorization: `Basic ${btoa(`alerts:${secret}`)}` },
    }),
  },
  bearer: {
    hook: { provider: "bearer" },
    signs: [],
    make: ({ secret, name }: Attempt) => ({
      body: json(name),
      headers: { authorization: `Bearer ${secret}`, "idempotency-key": name },
    }),
  },
  url: {
    hook: { provider: "url" },
    signs: [],
    make: ({ secret, name }: Attempt) => ({
      body: json(name),
      headers: { "idempotency-key": name },
      suffix: `/${encodeURIComponent(secret)}`,
    }),
  },
  hmac: {
    hook: {
      provider: "hmac",
      events: ["build"],
      hmac: {
        header: "X-Sig",
        prefix: "sha512 ",
        hash: "sha512",
        encoding: "base64",
        idHeader: "X-Id",
        eventHeader: "X-Kind",
      },
    },
    signs: ["body"],
    make: ({ secret, name }: Attempt, body = json(name)) => ({
      body,
      headers: {
        "x-sig": `sha512 ${createHmac("sha512", secret).update(body).digest("base64")}`,
        "x-id": name,
        "x-kind": "build",
      },
    }),
  },
};

/** Posts to a hook, and gives the status code as `http` beside the answer's fields. */
export async function deliver(rouse, hook, { body, headers, suffix = "" }) {
  const init = { method: "POST", body, headers: { "content-type": "application/json", ...headers } };
  const response = await rouse.fetch(`/webhook/${hook}${suffix}`, init);
  return { http: response.status, ...(await response.json()) };
}
