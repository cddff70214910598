import type { JWTVerifyGetKey } from "jose";
import { RouseError } from "../../lib/errors.ts";
import { DAY, SECOND } from "../../lib/time.ts";
import { bearerToken } from "../../services/signatures/token.ts";
import type { GmailEntry } from "./schema.ts";

const keySets = new Map<string, JWTVerifyGetKey>();

const refused = (cause: string): RouseError =>
  new RouseError("unauthorized", `the push's token is not valid: ${cause}`, { status: 401 });

/** Checks the OIDC token that Pub/Sub sends with a push. */
export async function verifyPush(account: GmailEntry, request: Request): Promise<void> {
  const token = bearerToken(request);
  if (!token) throw refused("there is none; give the subscription a push service account");
  const { createRemoteJWKSet, jwtVerify, errors } = await import("jose");
  const jwks = account.endpoints?.jwks ?? "https://www.googleapis.com/oauth2/v3/certs";
  const keys = keySets.get(jwks) ?? createRemoteJWKSet(new URL(jwks));
  keySets.set(jwks, keys);

  const findKey: JWTVerifyGetKey = async (...token) => {
    try {
      return await keys(...token);
    } catch (error) {
      if (error instanceof errors.JWKSNoMatchingKey || error instanceof errors.JWKSMultipleMatchingKeys) throw error;
      throw new RouseError("no_google_keys", "Google's signing keys could not be fetched", { status: 503 });
    }
  };
  const { origin, pathname } = new URL(request.url);
  const { payload } = await jwtVerify(token, findKey, {
    algorithms: ["RS256"],
    issuer: ["https://accounts.google.com", "accounts.google.com"],
    audience: account.audience ?? origin + pathname,
    requiredClaims: ["iat", "exp"],
    clockTolerance: 300,
  }).catch((error: Error) => {
    throw error instanceof RouseError ? error : refused(error.message);
  });
  if (Number(payload.exp) * SECOND >= Date.now() + DAY) throw refused("it lasts longer than Google's do");
  // Any Google Cloud user can get a token for any audience; only the account says who sent it.
  if (payload.email !== account.pushServiceAccount || payload.email_verified !== true) {
    throw refused("it is not from pushServiceAccount");
  }
}
