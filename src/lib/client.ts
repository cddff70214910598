import { joinBytes, toBase64 } from "./bytes.ts";
import { type FailureKind, RouseError } from "./errors.ts";
import { parseJson } from "./json.ts";
import { valueAt } from "./paths.ts";
import { clip } from "./text.ts";
import { SECOND } from "./time.ts";

/** How Cloudflare itself answers for a host that it cannot reach, or a tunnel that is down. */
const NO_CONNECTION = [521, 522, 523, 530];

/** Cloudflare's statuses for errors that other hosts throw. After a 520, the request may have arrived. */
const BROKEN_CONNECTION: Record<number, { cause: string; fix?: string }> = {
  520: { cause: "the connection was dropped" },
  525: { cause: "the TLS handshake failed", fix: "check that the server speaks HTTPS at that address" },
  526: {
    cause: "the server's certificate is not valid",
    fix: "renew the certificate, or get one from a public authority",
  },
};

const MAX_ANSWER = 8 * 1024 * 1024;

export function kindOfStatus(status: number): FailureKind {
  if ([429, 502, 503, 529, ...NO_CONNECTION].includes(status) || status in BROKEN_CONNECTION) return "unavailable";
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
const noConnection = (url: string | URL): RouseError =>
  new RouseError("no_connection", `no connection to ${new URL(url).host}`, { kind: "unavailable" });

/** Whether the connection failed or was dropped, on either host. */
export const isUnreachable = ({ code }: RouseError): boolean =>
  code === "no_connection" || [...NO_CONNECTION, 520].some((status) => code === `http_${status}`);

export type Init = RequestInit & { maxBytes?: number };

export interface Answer {
  ok: boolean;
  status: number;
  headers: Headers;
  text: string;
}

/** The response with a body that fails past `maxBytes`, or when it breaks off, with a cause that says so. */
function bounded(response: Response, url: string | URL, maxBytes = MAX_ANSWER): Response {
  // No Response can be made with such a status.
  if (response.status > 599) throw new RouseError(`http_${response.status}`, `HTTP ${response.status}`);
  const reader = response.body?.getReader();
  if (!reader) return response;
  const failure = (code: string, what: string): RouseError =>
    new RouseError(code, `the answer of ${new URL(url).host} ${what}`);
  let size = 0;
  const body = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { value } = await reader.read().catch((error: unknown) => {
        throw error instanceof RouseError ? error : failure("broken_answer", "broke off");
      });
      if (!value) return controller.close();
      size += value.length;
      if (size <= maxBytes) return controller.enqueue(value);
      void reader.cancel().catch(() => {});
      throw failure("answer_too_large", `is larger than ${maxBytes} bytes`);
    },
    cancel: (reason) => reader.cancel(reason),
  });
  return new Response(body, { status: response.status, statusText: response.statusText, headers: response.headers });
}

/** One outside request. Redirects are not followed, since they would carry credentials along. */
export async function open(url: string | URL, init: Init, send: typeof fetch = fetch): Promise<Response> {
  const headers = new Headers(init.headers);
  // Some services refuse a request without one, and a Worker sends none.
  if (!headers.has("user-agent")) headers.set("user-agent", "rouse");
  const response = await send(url, { ...init, headers, redirect: "manual" }).catch((error: unknown) => {
    init.signal?.throwIfAborted();
    throw error instanceof RouseError ? error : noConnection(url);
  });
  return bounded(response, url, init.maxBytes);
}

export async function request(url: string | URL, init: Init, send?: typeof fetch): Promise<Answer> {
  return readAnswer(await open(url, init, send), init.signal);
}

/** The body of an answer that is a file, in base64. */
export async function fileIn(response: Response): Promise<string> {
  if (!response.ok) throw errorOf(await readAnswer(response));
  return toBase64(new Uint8Array(await response.arrayBuffer()));
}

/** A refusal counts by its status, even if its body cannot be read. */
async function readAnswer({ ok, status, headers, body }: Response, signal?: AbortSignal | null): Promise<Answer> {
  const chunks: Uint8Array[] = [];
  try {
    for await (const chunk of body ?? []) chunks.push(chunk);
  } catch (error) {
    signal?.throwIfAborted();
    if (ok) throw error;
  }
  return { ok, status, headers, text: new TextDecoder().decode(joinBytes(chunks)) };
}

/** Where services put the sentence that is meant for people. */
const SENTENCE_AT = [
  "error.message",
  "0.error.message",
  "errors.0.message",
  "message",
  "error_description",
  "detail",
  "msg",
  "error",
];

/** What an error's body says, without the JSON or the page around it. */
function sentenceIn(text: string): string {
  const start = text.slice(0, 100_000).trim();
  if (start.startsWith("<")) return /<title>([^<]*)/i.exec(start)?.[1] ?? start;
  const body = jsonIn(start);
  const found = SENTENCE_AT.map((path) => valueAt(body, path.split("."))).find(
    (value) => value && typeof value === "string",
  );
  return String(found ?? start);
}

/** Unset for any other text, such as a proxy's error page. */
export function jsonIn(text: string): unknown {
  try {
    return parseJson(text);
  } catch {
    return undefined;
  }
}

export function errorOf({ status, headers, text }: Omit<Answer, "ok">): RouseError {
  const broken = BROKEN_CONNECTION[status];
  const detail = broken?.cause ?? clip(sentenceIn(text).replace(/\s+/g, " ").trim(), 2000);
  return new RouseError(`http_${status}`, `HTTP ${status}${detail && `: ${detail}`}`, {
    kind: kindOfStatus(status),
    retryAfterMs: retryAfterMs(headers),
    ...(broken?.fix && { fix: broken.fix }),
  });
}
