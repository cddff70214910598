import type { IRequest } from "itty-router";
import * as z from "zod";
import { usable } from "../../config/entries.ts";
import { validate } from "../../config/issues.ts";
import type { WebhookConfig } from "../../config/schema.ts";
import { MAX_BODY, parseJson, readJson } from "../../lib/body.ts";
import { utf8 } from "../../lib/bytes.ts";
import { RouseError } from "../../lib/errors.ts";
import { clip, MAX_TEXT } from "../../lib/text.ts";
import { describe, sign } from "../../services/signatures/verify.ts";
import type { App } from "../../types/app.ts";
import { routeOf } from "../../types/destination.ts";
import type { Sender } from "../../types/sender.ts";
import type { Verdict } from "../filter.ts";
import { valueAt } from "../template.ts";
import { eventOf, judge, messageOf } from "./arrival.ts";
import { findHook, senderOf } from "./hook.ts";
import { parsePayload } from "./payload.ts";
import { receiveWebhook } from "./receive.ts";

export interface WebhookView
  extends Pick<WebhookConfig, "id" | "name" | "provider" | "enabled" | "events" | "when" | "digest" | "off"> {
  url: string;
  /** What to enter at the sender. */
  setup?: string;
}

export interface Preview extends Verdict {
  event: string;
  sessionId: string;
  agent: string;
  text: string;
  warnings: string[];
}

const headerValue = z.string().regex(/^[ -~]{1,200}$/, "must be 1 to 200 ASCII characters");
const trialInput = z.strictObject({
  body: z.string(),
  contentType: headerValue.default("application/json"),
  event: headerValue.optional(),
  id: headerValue.optional(),
});

/** A saved payload has lost its headers. In GitHub's and Gitea's, the first of these fields tells the event. */
const EVENT_BY_FIELD = Object.entries({
  zen: "ping",
  review: "pull_request_review",
  "comment.diff_hunk": "pull_request_review_comment",
  "comment.issue_url": "issue_comment",
  pull_request: "pull_request",
  issue: "issues",
  commits: "push",
  release: "release",
  workflow_run: "workflow_run",
});

/** GET /api/webhooks */
export async function listWebhooks(request: IRequest, app: App): Promise<{ webhooks: WebhookView[] }> {
  const webhooks = app.config.webhooks.map((hook) => {
    const { id, name, provider, enabled, events, when, digest, off } = hook;
    const sender = provider === "custom" ? app.extensions.senders?.[id] : senderOf(app, hook);
    const url = `${new URL(request.url).origin}/webhook/${id}${provider === "url" ? "/<secret>" : ""}`;
    return { id, name, provider, enabled, url, events, when, digest, off, setup: sender?.setup };
  });
  return { webhooks };
}

/** POST /api/webhooks/:id/preview: what a body would become. It needs no secret and stores nothing. */
export async function previewWebhook(request: IRequest, app: App): Promise<Preview> {
  const hook = app.config.webhooks.find(({ id }) => id === request.params.id) ?? findHook(app, request.params.id);
  const sender = senderOf(app, hook);
  const { delivery } = await readTrial(request, hook, sender);
  const { chatId, text, handling } = messageOf(hook, sender, delivery);
  return {
    ...judge(hook, sender, delivery),
    event: eventOf(sender, delivery),
    sessionId: chatId,
    agent: routeOf(app.config, { ...handling, chatId }).agent,
    text: clip(text, MAX_TEXT),
    warnings: handling.warnings ?? [],
  };
}

/** POST /api/webhooks/:id/send: signs a body as the sender would, and puts it through the real route. */
export async function sendWebhook(request: IRequest, app: App): Promise<object> {
  const hook = usable(app.config.webhooks, "webhook", findHook(app, request.params.id).id);
  const sender = senderOf(app, hook);
  const { text, id, event, contentType } = await readTrial(request, hook, sender);
  const body = sender.sentAt ? stamp(text, sender.sentAt.field) : text;
  const secret = [hook.secret].flat()[0] as string;
  const headers = { "content-type": contentType, ...(await sign(sender, secret, { id, body, event })) };
  const params = { id: hook.id, secret: sender.proofs[0]?.header ? undefined : secret };
  const signed = Object.assign(new Request(request.url, { method: "POST", headers, body }), { params });
  return receiveWebhook(signed as unknown as IRequest, app);
}

async function readTrial(request: IRequest, hook: WebhookConfig, sender: Sender) {
  const input = validate(trialInput, await readJson(request, MAX_BODY));
  const { body: text, contentType, id = crypto.randomUUID() } = input;
  const body = utf8(text);
  const payload = await parsePayload(new Headers({ "content-type": contentType }), body);
  const event = input.event ?? guessEvent(hook, payload);
  const headers = new Headers(describe(sender, { id, event }));
  return { text, id, event, contentType, delivery: { headers, body, payload } };
}

function guessEvent({ provider, events }: WebhookConfig, payload: unknown): string | undefined {
  if (provider === "gitlab") return gitlabEvent(valueAt(payload, ["object_kind"]));
  const shapes = provider === "github" || provider === "gitea" ? EVENT_BY_FIELD : [];
  const [, shown] = shapes.find(([field]) => valueAt(payload, field.split(".")) !== undefined) ?? [];
  const action = valueAt(payload, ["action"]);
  if (shown || typeof action !== "string") return shown ?? events?.[0];
  // The payload gives the action, so only the type is taken from `events`.
  const listed = events?.find((name) => name.endsWith(`.${action}`)) ?? events?.[0];
  return listed?.replace(/\.[^.]*$/, "");
}

/** GitLab's header for `merge_request` is "Merge Request Hook". */
function gitlabEvent(kind: unknown): string | undefined {
  if (typeof kind !== "string" || !/^\w+$/.test(kind)) return undefined;
  const words = (kind === "build" ? "job" : kind).replaceAll("_", " ");
  return `${words.replace(/\b\w/g, (letter) => letter.toUpperCase())} Hook`;
}

function stamp(text: string, field: string): string {
  const payload = parseJson(text);
  if (typeof payload === "object") return JSON.stringify({ ...payload, [field]: Date.now() });
  throw new RouseError("bad_json", "this sender's body is a JSON object", { status: 400 });
}
