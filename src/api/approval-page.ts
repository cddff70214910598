import type { IRequest } from "itty-router";
import { readToken } from "../channels/links.ts";
import { escapeHtml } from "../channels/markup/dialect.ts";
import { readBody, textOf } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";
import type { App } from "../types/app.ts";
import type { ApprovalView } from "../types/approval.ts";
import { inputText, MAX_REASON } from "../types/approval.ts";
import { decisionText } from "../types/decision.ts";
import type { Route } from "../types/route.ts";

const MAX_BODY = 64 * 1024;

/** The URL is the secret, so the page must not load resources, be framed, be cached or leak a referrer. */
const HEADERS = {
  "content-type": "text/html; charset=utf-8",
  "content-security-policy":
    "default-src 'none'; style-src 'unsafe-inline'; form-action 'self'; frame-ancestors 'none'",
  "cache-control": "no-store",
  "referrer-policy": "no-referrer",
  "x-robots-tag": "noindex",
};

const STYLE = `:root { color-scheme: light dark; font: 16px/1.5 system-ui }
body { max-width: 42rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere }
h1 { font-size: 1.3rem }
pre { white-space: pre-wrap; padding: 1rem; border: 1px solid #8886; border-radius: 8px }
textarea, button { box-sizing: border-box; font: inherit; min-height: 44px }
textarea { display: block; width: 100%; margin-bottom: 1rem }
button { padding: 0 1.5rem; margin-right: 0.5rem }`;

/** The reason is a `textarea`, since Enter in an `input` would press the first button. */
const FORM = `<form method="post">
<label>If you deny it, you can tell the agent why<textarea name="reason" maxlength="${MAX_REASON}"></textarea></label>
<button name="decision" value="approve">Approve</button><button name="decision" value="deny">Deny</button>
</form>`;

function page(status: number, heading: string, more = ""): Response {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Rouse</title><style>${STYLE}</style><h1>${escapeHtml(heading)}</h1>${more}</html>`;
  return new Response(html, { status, headers: HEADERS });
}

function requestPage({ agent, tool, input, decision }: ApprovalView, status = 200): Response {
  if (decision)
    return page(status, decisionText(decision), `<p>${escapeHtml(`${agent} had asked to run ${tool}.`)}</p>`);
  return page(status, `${agent} asks to run ${tool}`, `<pre>${escapeHtml(inputText(input))}</pre>${FORM}`);
}

/** GET only shows the request, since chat apps fetch the links in a post. */
async function serve(request: IRequest, app: App): Promise<Response> {
  const grant = await readToken(app, request.params.token ?? "");
  if (!grant) return page(404, "This link is not valid");
  if (grant.expiresAt <= Date.now()) return page(410, "This link has expired");
  const desk = app.object("desk");
  if (request.method !== "POST") return requestPage(await desk.show(grant.id));

  const form = new URLSearchParams(await textOf(request.headers, await readBody(request, MAX_BODY), MAX_BODY));
  const decision = form.get("decision");
  if (decision !== "approve" && decision !== "deny") return requestPage(await desk.show(grant.id), 400);
  const reason = clip(form.get("reason")?.trim() ?? "", MAX_REASON) || undefined;
  return requestPage(
    await desk.decide(grant.id, { approve: decision === "approve", reason, by: `a reader of ${grant.channel}` }),
  );
}

const handle = (request: IRequest, app: App): Promise<Response> =>
  serve(request, app).catch((thrown: unknown) => {
    const { message, details } = RouseError.from(thrown);
    return page(
      details.status ?? 500,
      "That did not work",
      `<p>Rouse says: ${escapeHtml(app.config.redact(message))}</p>`,
    );
  });

export const approvalPageRoutes = (["get", "post"] as const).map(
  (method): Route => ({ method, path: "/approve/:token", handle }),
);
