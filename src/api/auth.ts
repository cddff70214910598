import { fromBase64 } from "../lib/bytes.ts";
import { RouseError } from "../lib/errors.ts";
import { bearerToken, sameSecret } from "../services/signatures/token.ts";
import type { App } from "../types/app.ts";

/** A browser cannot set a WebSocket's headers, and a query string would reach logs. */
function subprotocolToken(request: Request): string | undefined {
  const encoded = /\btoken\.([\w-]+)/.exec(request.headers.get("sec-websocket-protocol") ?? "")?.[1];
  if (!encoded || encoded.length % 4 === 1) return undefined;
  return new TextDecoder().decode(fromBase64(encoded));
}

export async function requireOwner(request: Request, app: App): Promise<void> {
  const secret = String(app.platform.env.ROUSE_TOKEN ?? "").trim();
  const refuse = (message: string): RouseError => new RouseError("unauthorized", message, { status: 401 });
  if (!secret)
    throw refuse(`the API is closed, since ROUSE_TOKEN is not set; ${app.config.steps.setSecrets(["ROUSE_TOKEN"])}`);
  const token = bearerToken(request) ?? subprotocolToken(request);
  if (!token) throw refuse("the header `Authorization: Bearer <ROUSE_TOKEN>` is missing");
  if (!(await sameSecret(token, secret))) throw refuse("the token is not this Rouse's ROUSE_TOKEN");
}
