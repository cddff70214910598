import type { TriggerKind } from "../kind.ts";
import type { WebhookArrival } from "./admission.ts";
import { webhookAdmission } from "./admission.ts";
import { missingSender } from "./hook.ts";
import { receiveWebhook } from "./receive.ts";
import type { WebhookEntry } from "./schema.ts";
import { listWebhooks, previewWebhook, sendWebhook } from "./trial.ts";

export const webhook: TriggerKind<WebhookEntry, WebhookArrival> = {
  ...webhookAdmission,
  routes: [
    ...(["post", "get", "head"] as const).map((method) => ({
      method,
      path: "/webhook/:id/:secret?",
      handle: receiveWebhook,
    })),
    { method: "get", path: "/api/webhooks", handle: listWebhooks },
    { method: "post", path: "/api/webhooks/:id/preview", handle: previewWebhook },
    { method: "post", path: "/api/webhooks/:id/send", handle: sendWebhook },
  ],
  secretsOf: ({ secret }) => [secret].flat(),
  status: (hooks, app) =>
    hooks.map((hook) => ({ ...hook, detail: hook.provider, off: hook.off ?? missingSender(app, hook) })),
};
