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

const refuse = (message: string): RouseError => new RouseError("unauthorized", message, { status: 401 });
const secretOf = (app: App, name: string): string => String(app.platform.env[name] ?? "").trim();

/** `door` names what the secret protects. */
async function requireSecret(app: App, name: string, door: string, token: string | undefined): Promise<void> {
  const secret = secretOf(app, name);
  if (!secret) throw refuse(`${door} is closed, since ${name} is not set; ${app.config.steps.setSecrets([name])}`);
  if (!token) throw refuse(`the header \`Authorization: Bearer <${name}>\` is missing`);
  if (!(await sameSecret(token, secret))) throw refuse(`the token is not this Rouse's ${name}`);
}

export const requireOwner = (request: Request, app: App): Promise<void> =>
  requireSecret(app, "ROUSE_TOKEN", "the API", bearerToken(request) ?? subprotocolToken(request));

export async function requireAssistant(request: Request, app: App): Promise<void> {
  await requireSecret(app, "ROUSE_MCP_TOKEN", "/mcp", bearerToken(request));
  // Only a caller that has the token sees this error.
  if (secretOf(app, "ROUSE_MCP_TOKEN") === secretOf(app, "ROUSE_TOKEN"))
    throw refuse("/mcp is closed, since ROUSE_MCP_TOKEN is the same as ROUSE_TOKEN; give it a value of its own");
}
