import { RouseError } from "../../lib/errors.ts";
import { generic, senders } from "../../services/signatures/senders.ts";
import type { App } from "../../types/app.ts";
import type { Sender } from "../../types/sender.ts";
import type { WebhookEntry } from "./schema.ts";

/** The sender that a hook names, with the hook's own settings applied. */
export function senderOf(app: App, { id, provider, hmac, timestampHeader }: WebhookEntry): Sender {
  if (provider === "grafana" && timestampHeader) return grafanaWithTime(timestampHeader);
  if (provider !== "hmac" && provider !== "custom") return senders[provider];
  const sender = provider === "hmac" ? hmac && describedBy(hmac) : app.extensions.senders?.[id];
  if (sender) return sender;
  const { cause, fix } = noSender(id, provider);
  throw new RouseError("no_sender", cause, { status: 503, kind: "setup", fix });
}

/** Why a `custom` hook is off, if its code is missing. */
export const missingSender = (app: App, { id, provider }: WebhookEntry): WebhookEntry["off"] =>
  provider === "custom" && !app.extensions.senders?.[id] ? noSender(id, provider) : undefined;

const noSender = (id: string, provider: string): { cause: string; fix: string } => ({
  cause: `webhook "${id}" has provider "${provider}", but no sender is given for it`,
  fix: `Pass a sender named "${id}" in \`senders\`.`,
});

function describedBy({ idHeader, eventHeader, ...signature }: NonNullable<WebhookEntry["hmac"]>): Sender {
  const { header, prefix = "", hash = "sha256", encoding = "hex" } = signature;
  return {
    ...generic,
    proofs: [signature],
    id: idHeader ? [{ header: idHeader }] : generic.id,
    event: eventHeader ? [{ header: eventHeader }] : generic.event,
    setup: `POST to the URL with "${header}: ${prefix}<HMAC-${hash.toUpperCase()} of the body, in ${encoding}>".`,
  };
}

/** The signature covers time and body, so it tells a copy of one notification from a later reminder. */
function grafanaWithTime(timestampHeader: string): Sender {
  const header = "X-Grafana-Alerting-Signature";
  return {
    ...senders.grafana,
    proofs: [{ header, timestamp: { header: timestampHeader }, preamble: ({ timestamp }) => `${timestamp}:` }],
    id: [({ headers }) => headers.get(header)?.toLowerCase()],
    setup: `Add a Webhook contact point with the URL, the secret as HMAC secret, and ${timestampHeader} as timestamp header.`,
  };
}
