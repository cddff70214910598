import type { IRequest } from "itty-router";
import * as z from "zod";
import { entriesOf } from "../../config/file.ts";
import { validate } from "../../config/issues.ts";
import { MAX_BODY, readJson } from "../../lib/body.ts";
import { utf8 } from "../../lib/bytes.ts";
import { RouseError } from "../../lib/errors.ts";
import { parseJson } from "../../lib/json.ts";
import { valueAt } from "../../lib/paths.ts";
import { clip, MAX_TEXT } from "../../lib/text.ts";
import { labelHeaders, sign } from "../../services/signatures/verify.ts";
import type { App } from "../../types/app.ts";
import { destinationOf } from "../../types/destination.ts";
import type { Sender } from "../../types/sender.ts";
import { compose, decide } from "../decide.ts";
import { enabledEntry } from "../entries.ts";
import type { Verdict } from "../filter.ts";
import { matchRule } from "../rules.ts";
import { webhookAdmission } from "./admission.ts";
import { arrivalOf } from "./arrival.ts";
import { missingSender, senderOf } from "./hook.ts";
import { parsePayload } from "./payload.ts";
import { receiveFor } from "./receive.ts";
import type { WebhookEntry } from "./schema.ts";

export interface WebhookView
  extends Pick<WebhookEntry, "id" | "name" | "provider" | "enabled" | "events" | "when" | "digest" | "off"> {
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
  const webhooks = entriesOf(app.config, webhookAdmission.list).map((hook) => {
    const { id, name, provider, enabled, events, when, digest } = hook;
    const off = hook.off ?? missingSender(app, hook);
    const sender = provider === "custom" ? app.extensions.senders?.[id] : senderOf(app, hook);
    const url = `${new URL(request.url).origin}/webhook/${id}${provider === "url" ? "/<secret>" : ""}`;
    return { id, name, provider, enabled, url, events, when, digest, off, setup: sender?.setup };
  });
  return { webhooks };
}

/** POST /api/webhooks/:id/preview: what a body would become. It needs no secret and stores nothing. */
export async function previewWebhook(request: IRequest, app: App): Promise<Preview> {
  const { id } = request.params;
  const hooks = entriesOf(app.config, webhookAdmission.list);
  const hook = hooks.find((each) => each.id === id) ?? enabledEntry(app, webhookAdmission, id);
  const sender = senderOf(app, hook);
  const arrival = await arrivalOf(hook, sender, (await readTrial(request, hook, sender)).proven);
  const { timezone } = app.config;
  const decision = decide(webhookAdmission, hook, arrival, timezone);
  const { rule } = matchRule(webhookAdmission, hook, arrival, timezone);
  const { message, handling } = compose(webhookAdmission, hook, arrival, rule);
  return {
    matched: decision.outcome === "accepted",
    ...(decision.outcome === "filtered" && {
      reason: decision.reason,
      threw: Boolean(decision.filter?.failure) || undefined,
    }),
    event: arrival.scope.event,
    sessionId: message.chatId,
    agent: destinationOf(app, { message, handling }).agent,
    text: clip(message.text, MAX_TEXT),
    warnings: handling.warnings ?? [],
  };
}

/** POST /api/webhooks/:id/send: signs a body as the sender would, and puts it through the real route. */
export async function sendWebhook(request: IRequest, app: App): Promise<object> {
  const hook = enabledEntry(app, webhookAdmission, request.params.id);
  const sender = senderOf(app, hook);
  const { text, id, event, contentType } = await readTrial(request, hook, sender);
  const body = sender.sentAt ? stamp(text, sender.sentAt.field) : text;
  const secret = [hook.secret].flat()[0] as string;
  const headers = { "content-type": contentType, ...(await sign(sender, secret, { id, body, event })) };
  const params = { id: hook.id, secret: sender.proofs[0]?.header ? undefined : secret };
  const signed = Object.assign(new Request(request.url, { method: "POST", headers, body }), { params });
  return receiveFor({ ...hook, methods: undefined }, signed as unknown as IRequest, app, { isTrial: true });
}

async function readTrial(request: IRequest, hook: WebhookEntry, sender: Sender) {
  const input = validate(trialInput, await readJson(request, MAX_BODY));
  const { body: text, id = crypto.randomUUID() } = input;
  // The text goes on as UTF-8, whatever it once was.
  const contentType = input.contentType.replace(/;\s*charset=[^;]*/i, "");
  const body = utf8(text);
  const payload = await parsePayload(new Headers({ "content-type": contentType }), body);
  const event = input.event ?? guessEvent(hook, payload);
  const headers = new Headers(labelHeaders(sender, { id, event }));
  return { text, id, event, contentType, proven: { headers, body, payload } };
}

function guessEvent({ provider, events }: WebhookEntry, payload: unknown): string | undefined {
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
