import { type FailureKind, RouseError } from "./errors.ts";
import { clip } from "./text.ts";
import { SECOND } from "./time.ts";

/** How Cloudflare itself answers for a host that it cannot reach, or a tunnel that is down. */
const NO_CONNECTION = [521, 522, 523, 530];

export function kindOfStatus(status: number): FailureKind {
  if ([429, 502, 503, 529, ...NO_CONNECTION].includes(status)) return "unavailable";
  if (status < 400 || [401, 402, 404, 410].includes(status)) return "setup";
  return status >= 500 || status === 403 || status === 408 ? "failed" : "refused";
}

export function retryAfterMs(headers: Headers): number | undefined {
  const value = headers.get("retry-after");
  if (!value) return undefined;
  const wait = Number.isNaN(Number(value)) ? Date.parse(value) - Date.now() : Number(value) * SECOND;
  return wait > 0 ? wait : undefined;
}

/** Names only the host: the runtime's own message may quote the URL, which often holds a secret. */
export const noConnection = (url: string | URL): RouseError =>
  new RouseError("no_connection", `no connection to ${new URL(url).host}`, { kind: "unavailable" });

export interface Answer {
  ok: boolean;
  status: number;
  headers: Headers;
  text: string;
}

/** One outside request, read to its end. Redirects are not followed, since they would carry credentials along. */
export async function request(url: string | URL, init: RequestInit, send: typeof fetch = fetch): Promise<Answer> {
  try {
    const response = await send(url, { redirect: "manual", ...init });
    return { ok: response.ok, status: response.status, headers: response.headers, text: await response.text() };
  } catch {
    init.signal?.throwIfAborted();
    throw noConnection(url);
  }
}

export function errorOf({ status, headers, text }: Omit<Answer, "ok">): RouseError {
  const detail = clip(text.replace(/\s+/g, " ").trim(), 2000);
  return new RouseError(`http_${status}`, `HTTP ${status}${detail && `: ${detail}`}`, {
    kind: kindOfStatus(status),
    retryAfterMs: retryAfterMs(headers),
  });
}
