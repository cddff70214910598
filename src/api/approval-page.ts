import type { IRequest } from "itty-router";
import { readToken } from "../channels/links.ts";
import { escapeHtml } from "../channels/markup/dialect.ts";
import { readBody, textOf } from "../lib/body.ts";
import { RouseError } from "../lib/errors.ts";
import { clip } from "../lib/text.ts";
import { decisionWords, PAGE } from "../texts/decisions.ts";
import type { App } from "../types/app.ts";
import { type ApprovalView, type Field, MAX_REASON } from "../types/approval.ts";
import type { Route } from "../types/route.ts";
import { decideOrShow } from "./approvals.ts";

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
h2 { font-size: 1rem }
dt { font-size: 0.85rem; font-weight: 600 }
dd { white-space: pre-wrap; margin: 0 0 0.75rem; padding-left: 0.75rem; border-left: 3px solid #8886 }
.fields { padding: 1rem 1rem 0.25rem; border: 1px solid #8886; border-radius: 8px }
textarea, button { box-sizing: border-box; font: inherit; min-height: 44px }
textarea { display: block; width: 100%; margin-bottom: 1rem }
button { padding: 0 1.5rem; margin-right: 0.5rem }`;

/** The reason is a `textarea`, since Enter in an `input` would press the first button. */
const form = (reason: string): string => `<form method="post">
<label>${PAGE.reason}<textarea name="reason" maxlength="${MAX_REASON}">${escapeHtml(reason)}</textarea></label>
<button name="decision" value="approve">Approve</button><button name="decision" value="deny">Deny</button>
</form>`;

function page(status: number, heading: string, more = ""): Response {
  const html = `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<title>Rouse</title><style>${STYLE}</style><h1>${escapeHtml(heading)}</h1>${more}</html>`;
  return new Response(html, { status, headers: HEADERS });
}

const paragraph = (text?: string): string => (text ? `<p role="status">${escapeHtml(text)}</p>` : "");

const list = (name: string, fields: Field[]): string => {
  const items = fields.map(({ label, value }) => `<dt>${escapeHtml(label)}</dt><dd>${escapeHtml(value)}</dd>`);
  return `<dl class="${name}">${items.join("")}</dl>`;
};

function requestPage({ shown, decision }: ApprovalView, status = 200, { note = "", reason = "" } = {}): Response {
  const details = list("context", shown.context) + list("fields", shown.fields);
  if (!decision) return page(status, shown.title, paragraph(note) + details + form(reason));
  return page(status, decisionWords(decision), `${paragraph(note)}<h2>${escapeHtml(shown.title)}</h2>${details}`);
}

/** An old link still says how its request ended, but no longer shows what was asked. */
const oldLinkPage = ({ decision }: ApprovalView): Response =>
  page(410, decision ? decisionWords(decision) : PAGE.expired);

/** GET only shows the request, since chat apps fetch the links in a post. */
async function serve(request: IRequest, app: App): Promise<Response> {
  const grant = await readToken(app, request.params.token ?? "");
  if (!grant) return page(404, PAGE.invalid);
  const [known] = await app.object("desk").find([grant.id]);
  if (!known) return page(410, PAGE.gone);
  if (grant.expiresAt <= Date.now()) return oldLinkPage(known);
  if (request.method !== "POST") return requestPage(known);

  const sent = new URLSearchParams(await textOf(request.headers, await readBody(request, MAX_BODY), MAX_BODY));
  const word = sent.get("decision");
  if (word !== "approve" && word !== "deny") return requestPage(known, 400);
  const approve = word === "approve";
  const reason = clip(sent.get("reason")?.trim() ?? "", MAX_REASON) || undefined;
  if (approve && reason && !known.decision) return requestPage(known, 400, { note: PAGE.approvedWithReason, reason });
  const decided = await decideOrShow(app, grant.id, { approve, reason, by: `a reader of ${grant.channel}` });
  // After a double tap, the decision alone is the right answer.
  const isOverruled = decided.decision?.outcome !== (approve ? "approved" : "denied");
  const isPassedOn = reason !== undefined && reason === decided.decision?.reason;
  const note = isOverruled ? PAGE.tooLate : isPassedOn ? PAGE.passedOn : "";
  return requestPage(decided, decided.isLate ? 409 : 200, { note });
}

const handle = (request: IRequest, app: App): Promise<Response> =>
  serve(request, app).catch((thrown: unknown) => {
    const { message, details } = RouseError.from(thrown);
    return page(details.status ?? 500, PAGE.failed, paragraph(app.config.redact(message)));
  });

export const approvalPageRoutes = (["get", "post"] as const).map(
  (method): Route => ({ method, path: "/approve/:token", handle }),
);
