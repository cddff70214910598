import { clip, cut, MAX_TEXT } from "../lib/text.ts";
import { DAY, SECOND } from "../lib/time.ts";
import type { App } from "../types/app.ts";
import type { Handling, InboundMessage } from "../types/message.ts";

const MAX_RAW_BYTES = 1_000_000;
const MAX_QUOTE = 4000;

/**
 * The entry point for every message. Resolves once the session has committed it, or throws 429 or 503. `edgeCache`
 * spends a KV write to answer a sender's retries without waking the session.
 */
export async function dispatchInbound(
  app: App,
  { raw, ...message }: InboundMessage,
  handling: Handling,
  { edgeCache = false }: { edgeCache?: boolean } = {},
): Promise<"accepted" | "duplicate"> {
  const kv = edgeCache ? app.platform.kv : undefined;
  // KV is only a cache: the session detects duplicates itself. So KV may be stale, or fail.
  if (await kv?.get(message.id).catch(() => null)) return "duplicate";

  const { text, outside } = cut({ text: message.text, outside: handling.outside ?? [] }, MAX_TEXT);
  const quoted = handling.quoted && clip(handling.quoted, MAX_QUOTE);
  const status = await app
    .object("session", message.chatId)
    .accept({ message: { ...message, text }, handling: { ...handling, outside, quoted } }, storable(raw));

  if (kv) app.platform.waitUntil(kv.put(message.id, "1", { expirationTtl: DAY / SECOND }).catch(() => {}));
  return status;
}

function storable(raw: unknown): string {
  const json = JSON.stringify(raw ?? null);
  // A UTF-16 unit takes at most three bytes, so most payloads need no measuring.
  if (json.length * 3 <= MAX_RAW_BYTES || new Blob([json]).size <= MAX_RAW_BYTES) return json;
  const { triggerType, webhookId } = raw as Record<string, unknown>;
  return JSON.stringify({ triggerType, webhookId, payloadOmitted: true });
}
