import { RouseError } from "../lib/errors.ts";
import { searchWords } from "../lib/search.ts";
import { STATUSES, type Status } from "../types/message.ts";

const DEFAULT_LIMIT = 50;
const MAX_LIMIT = 200;
const MAX_WORDS = 20;

export const badRequest = (message: string): RouseError => new RouseError("bad_request", message, { status: 400 });

export const queryOf = (request: Request, name: string): string | undefined =>
  new URL(request.url).searchParams.get(name) || undefined;

export function wholeNumber(name: string, value: string | undefined): number | undefined {
  if (value !== undefined && !/^\d{1,15}$/.test(value)) throw badRequest(`${name} is not a whole number`);
  return value === undefined ? undefined : Number(value);
}

/** A larger limit gets the largest page, and a `nextCursor`. */
export function limitOf(request: Request): number {
  const limit = wholeNumber("limit", queryOf(request, "limit")) ?? DEFAULT_LIMIT;
  if (limit === 0) throw badRequest("limit is at least 1");
  return Math.min(limit, MAX_LIMIT);
}

export const cursorOf = (request: Request): number | undefined => wholeNumber("cursor", queryOf(request, "cursor"));

export function wordsOf(request: Request): string[] {
  const words = searchWords(queryOf(request, "q") ?? "");
  if (words.length > MAX_WORDS) throw badRequest(`a search has at most ${MAX_WORDS} words`);
  return words;
}

export function statusOf(request: Request): Status | undefined {
  const wanted = queryOf(request, "status");
  const status = STATUSES.find((status) => status === wanted);
  if (wanted && !status) throw badRequest(`status is one of ${STATUSES.join(", ")}`);
  return status;
}
