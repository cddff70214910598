import { RouseError } from "../lib/errors.ts";
import { type Place, query } from "./place.ts";

const TOKEN_KEY = "rouse-token";
/** The most items that the API gives or takes at once. */
export const PAGE = 200;

export const savedToken = (): string | null => localStorage.getItem(TOKEN_KEY);

export function saveToken(token: string | null): void {
  if (token) localStorage.setItem(TOKEN_KEY, token);
  else {
    localStorage.removeItem(TOKEN_KEY);
    // Drafts are deleted at logout.
    sessionStorage.clear();
  }
  // Other tabs hear this event from the browser; the one that wrote does not.
  dispatchEvent(new Event("storage"));
}

function outOfReach(): never {
  throw new RouseError("unreachable", "Rouse cannot be reached.");
}

/** Calls `/api<path>`, and fails with the server's own words. */
export async function callApi<Answer>(
  method: string,
  path: string,
  body?: object,
  token = savedToken(),
): Promise<Answer> {
  // A header cannot hold these, and the browser's own error is unhelpful.
  if (/[^ -\xff]/.test(token ?? "")) {
    const fix = "copy it again, with nothing around it";
    throw new RouseError("unauthorized", "The token has a stray character, such as a curly quote.", {
      status: 401,
      fix,
    });
  }
  const headers = new Headers({ authorization: `Bearer ${token}`, "content-type": "application/json" });
  const response = await fetch(`/api${path}`, { method, headers, body: JSON.stringify(body) }).catch(outOfReach);
  // A restart can cut an answer off after its status.
  if (response.ok) return response.json().catch(outOfReach);
  const answer = await response.json().catch(() => ({}));
  const { code = "http", message = `Rouse answered ${response.status}.`, fix } = answer.error ?? {};
  throw new RouseError(code, message, { status: response.status, fix });
}

/** Saves the token if Rouse takes it. */
export async function logIn(token: string): Promise<void> {
  await callApi("GET", "/status", undefined, token);
  saveToken(token);
}

export const jobPath = (id: string): string => `/cron/${encodeURIComponent(id)}`;
export const messagesPath = (session: string): string => `/sessions/${encodeURIComponent(session)}/messages`;
export const messagePath = (session: string, id: string): string =>
  `${messagesPath(session)}/${encodeURIComponent(id)}`;
export const messageListPath = ({ session, status, q }: Place): string =>
  `${session ? messagesPath(session) : "/messages"}?${query({ status, q, brief: !session })}`;
export const arrivalPath = (id: string): string => `/arrivals/${encodeURIComponent(id)}`;

type Replayed =
  { status: "accepted" | "duplicate"; id: string; sessionId: string } | { status: "filtered"; reason?: string };

export const replay = (id: string, how: { force: boolean; once?: boolean }): Promise<Replayed> =>
  callApi("POST", `${arrivalPath(id)}/replay`, how);

/** A page can be empty and still have a next one. This passes over up to `toPass` of those. */
export async function firstFilled<Page extends { nextCursor: string | null }>(
  path: string,
  itemsOf: (page: Page) => unknown[],
  cursor?: string,
  toPass = 30,
): Promise<Page> {
  const page = await callApi<Page>("GET", `${path}&${query({ cursor })}`);
  const isPassed = itemsOf(page).length === 0 && toPass > 0;
  return isPassed && page.nextCursor ? firstFilled(path, itemsOf, page.nextCursor, toPass - 1) : page;
}

/** Every item of a list, newest first. */
export async function allOf<Item>(path: string, key: string, cursor?: string): Promise<Item[]> {
  type Page = Record<string, Item[]> & { nextCursor: string | null };
  const page = await callApi<Page>("GET", `${path}&${query({ cursor, limit: PAGE })}`);
  return [...(page[key] ?? []), ...(page.nextCursor ? await allOf<Item>(path, key, page.nextCursor) : [])];
}
