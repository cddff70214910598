import { type Command, InvalidArgumentError } from "commander";
import { RouseError } from "../lib/errors.ts";
import { MINUTE, SECOND } from "../lib/time.ts";
import { ZONE_HEADER } from "../types/status.ts";
import { useZone } from "./output.ts";
import { readEnv } from "./project.ts";

export const DEFAULT_PORT = 18789;

export interface ApiOptions {
  url?: string;
  json?: boolean;
}

export const withApi = (command: Command): Command =>
  command
    .option("--url <url>", `where Rouse runs (default: ROUSE_URL, or http://localhost:${DEFAULT_PORT})`)
    .option("--json", "print JSON");

export function wholeNumber(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** A server's address, ready for a path. A pasted dashboard link loses its fragment, which may hold the token. */
export function serverUrl(typed: string): string {
  const url = typed.trim().replace(/[?#].*/s, "");
  if (!/^https?:\/\//i.test(url) || !URL.canParse(url)) {
    throw new RouseError("bad_url", `"${url}" is not a URL`, { fix: "start it with https:// or http://" });
  }
  return url.replace(/\/+$/, "");
}

export const baseUrl = (options: ApiOptions): string =>
  serverUrl(options.url || readEnv().ROUSE_URL || `http://localhost:${DEFAULT_PORT}`);

export function apiToken(): string {
  const token = readEnv().ROUSE_TOKEN?.trim();
  const fix = "set it, or run this in the folder whose .dev.vars holds it";
  if (!token) throw new RouseError("no_token", "ROUSE_TOKEN is not set", { fix });
  if (/[^ -~]/.test(token)) throw new RouseError("bad_token", "ROUSE_TOKEN may hold only printable ASCII characters");
  return token;
}

export async function callApi<Result>(
  options: ApiOptions,
  method: string,
  path: string,
  body?: unknown,
  timeoutMs: number = MINUTE,
): Promise<Result> {
  const url = baseUrl(options);
  const response = await fetch(url + path, {
    method,
    // A busy workerd closes a kept connection as idle, even with the next request waiting on it.
    headers: { authorization: `Bearer ${apiToken()}`, "content-type": "application/json", connection: "close" },
    body: body === undefined ? undefined : JSON.stringify(body),
    redirect: "manual",
    signal: AbortSignal.timeout(timeoutMs),
  }).catch((error: Error) => {
    if (error.name === "TimeoutError")
      throw new RouseError(
        "timeout",
        `Rouse at ${url} did not answer within ${timeoutMs === MINUTE ? "a minute" : `${timeoutMs / SECOND} s`}, and may still be at work on this`,
      );
    throw new RouseError("unreachable", `cannot reach Rouse at ${url}`, {
      fix: "start it with `rouse serve`, or pass --url",
    });
  });
  const { status } = response;
  useZone(response.headers.get(ZONE_HEADER));
  const answer = (await response.json().catch(() => undefined)) as
    | { error?: { code?: string; message?: string; fix?: string } }
    | undefined;
  if (response.ok && answer) return answer as Result;
  if (!answer?.error?.message) throw notRouse(options, status);
  const { code = `http_${status}`, message, fix } = answer.error;
  throw new RouseError(code, message, { status, fix: fixFor(status, message, url) ?? fix });
}

export const notRouse = (options: ApiOptions, status = 200): RouseError =>
  new RouseError("not_rouse", `${baseUrl(options)} does not answer like Rouse (HTTP ${status})`, {
    fix: "check --url",
  });

/** A fix for an error that only the client can diagnose. */
function fixFor(status: number, message: string, url: string): string | undefined {
  const { origin, pathname } = new URL(url);
  if (status === 401) return `set ROUSE_TOKEN to the token of the Rouse at ${url}`;
  if (status === 404 && pathname !== "/") return `try --url ${origin}`;
  if (/^there is no such \w+ route$/.test(message))
    return `the Rouse at ${url} may be older than this command: deploy or restart it`;
}

/** Follows `nextCursor` until `limit` items of the list named `key` are in hand. */
export async function apiList<Item>(
  options: ApiOptions,
  path: string,
  key: string,
  { limit, ...filters }: { limit: number } & Record<string, string | number | undefined>,
): Promise<Item[]> {
  const items: Item[] = [];
  let cursor: string | null = null;
  while (items.length < limit) {
    const query = new URLSearchParams({ limit: String(Math.min(limit - items.length, 100)) });
    for (const [name, value] of Object.entries({ ...filters, cursor })) if (value) query.set(name, String(value));
    const page: Record<string, Item[]> & { nextCursor: string | null } = await callApi(
      options,
      "GET",
      `${path}?${query}`,
    );
    items.push(...(page[key] ?? []));
    cursor = page.nextCursor;
    if (!cursor) break;
  }
  return items;
}
