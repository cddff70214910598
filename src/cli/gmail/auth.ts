import { createHash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { request } from "../../lib/client.ts";
import { RouseError } from "../../lib/errors.ts";
import { DAY, SECOND } from "../../lib/time.ts";
import { consentAgain, requestGrant } from "../../services/gmail/oauth.ts";
import type { GmailEntry } from "../../triggers/gmail/schema.ts";
import { print } from "../output.ts";

/** The narrowest scope that can archive. */
const SCOPE = "https://www.googleapis.com/auth/gmail.modify";

/** Google's consent through a loopback address, with PKCE. */
export async function authorize(account: GmailEntry, secretName: string): Promise<void> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const redirectUri = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const verifier = randomBytes(32).toString("base64url");
  const state = randomBytes(16).toString("base64url");
  const query = new URLSearchParams({
    client_id: account.clientId,
    redirect_uri: redirectUri,
    response_type: "code",
    scope: SCOPE,
    code_challenge: createHash("sha256").update(verifier).digest("base64url"),
    code_challenge_method: "S256",
    state,
    access_type: "offline",
    prompt: "consent",
    ...(account.userId !== "me" && { login_hint: account.userId }),
  });
  print(`Open this in a browser on this computer:\n\nhttps://accounts.google.com/o/oauth2/v2/auth?${query}\n`);

  const redirect = await awaitRedirect(server, state);
  const code = redirect.get("code");
  const fix = consentAgain(account);
  if (!code) throw new RouseError("gmail_consent", `Google gave no consent: ${redirect.get("error")}`, { fix });
  const fields = { grant_type: "authorization_code", code, code_verifier: verifier, redirect_uri: redirectUri };
  const grant = await requestGrant(account, fields, request);
  if (!grant.refresh_token || !grant.scope?.split(" ").includes(SCOPE)) {
    throw new RouseError("gmail_scope", "access to Gmail was not granted; tick its box on the consent page", { fix });
  }

  if (grant.refresh_token_expires_in) {
    const days = Math.round((grant.refresh_token_expires_in * SECOND) / DAY);
    print(`Warning: this token ends in ${days} days. Set the app to "In production", then run this again.\n`);
  }
  print(
    `For rouse serve, put this line in .dev.vars, in place of any older one:\n\n  ${secretName}=${grant.refresh_token}\n`,
  );
  print(`For the deployed Worker, run this and paste the token:\n\n  npx wrangler secret put ${secretName}`);
}

/** Waits for the browser to come back from this very consent, and closes the server. */
function awaitRedirect(server: Server, state: string): Promise<URLSearchParams> {
  return new Promise((resolve) => {
    server.on("request", ({ url = "" }, response) => {
      const query = new URLSearchParams(url.split("?")[1]);
      if (query.get("state") !== state) {
        response.writeHead(400).end("Use the link that rouse gmail auth printed last.");
        return;
      }
      response.end("You can close this tab and return to the terminal.", () => server.close().closeAllConnections());
      resolve(query);
    });
  });
}
