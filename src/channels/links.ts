import { entriesOf } from "../config/file.ts";
import { hmac, hmacKey, toHex, utf8 } from "../lib/bytes.ts";
import { sameSecret } from "../services/signatures/token.ts";
import type { App } from "../types/app.ts";
import type { PostedRequest } from "../types/message.ts";
import { channelList } from "./index.ts";

type Grant = Pick<PostedRequest, "id" | "expiresAt">;

/** The request's id, its end and a signature. It has only letters and digits, which every chat's markup leaves alone. */
const TOKEN = /^([\da-f]{12})(\d{13})[\da-f]{32}$/;

/** Valid for one request, while the channel has `approvals: true` and `ROUSE_TOKEN` is unchanged. */
export async function tokenFor(
  { config, platform }: App,
  channel: string,
  { id, expiresAt }: Grant,
): Promise<string | undefined> {
  const secret = String(platform.env.ROUSE_TOKEN ?? "").trim();
  if (!secret || !entriesOf(config, channelList).find((entry) => entry.id === channel)?.approvals) return undefined;
  const signature = await hmac(await hmacKey(utf8(secret)), utf8(`approve ${id} ${expiresAt} ${channel}`));
  return `${id}${expiresAt}${toHex(signature).slice(0, 32)}`;
}

/** Unset for a token that Rouse did not make. It calls no object. */
export async function readToken(app: App, token: string): Promise<(Grant & { channel: string }) | undefined> {
  const [, id, end] = TOKEN.exec(token) ?? [];
  if (!id) return undefined;
  const grant = { id, expiresAt: Number(end) };
  for (const { id: channel } of app.config.channels) {
    const expected = await tokenFor(app, channel, grant);
    if (expected && (await sameSecret(token, expected))) return { ...grant, channel };
  }
}
