import type { IRequest } from "itty-router";
import { textOf } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { parseJson } from "../lib/json.ts";
import { verify } from "../services/signatures/verify.ts";
import type { App } from "../types/app.ts";
import { listeningChannel, MAX_PAYLOAD, takePayload } from "./chat/payload.ts";
import { noteSecret } from "./chat/reports.ts";

/** POST /channel/:id. Whatever is not an owner's message gets a 200 too, or the service would send it again. */
export async function receiveOwnerMessage(request: IRequest, app: App): Promise<object> {
  const channel = listeningChannel(app, request.params.id ?? "");
  const { sender, secret } = channel.listener;
  if (!secret) throw new RouseError("unknown_channel", "no channel listens at this address", { status: 404 });
  const { body } = await verify(sender, [secret], request, MAX_PAYLOAD).catch((thrown: unknown) => {
    const { code, message } = RouseError.from(thrown);
    if (code.endsWith("_signature")) noteSecret(app, channel.id, message);
    throw thrown;
  });
  noteSecret(app, channel.id);
  const sent = await textOf(request.headers, body, MAX_PAYLOAD);
  // Slack sends a press as a form, with its JSON in one field.
  const payload = parseJson(sent.startsWith("payload=") ? (new URLSearchParams(sent).get("payload") ?? "") : sent);
  return sender.handshake?.(payload) ?? takePayload(app, channel, payload);
}
