import { toBase64, utf8 } from "../lib/bytes.ts";
import type { Insertion } from "./secrets.ts";

// Which parts of a field's text are credentials. The schemas in fields.ts choose among these rules.

const CREDENTIAL_HEADER = /auth$|authorization|authentication|cookie|key|password|secret|token/i;
/** The query parameters that grant access, by the names that services give them. */
const CREDENTIAL_PARAMETER =
  /(token|secret|passw(or)?d|signature)$|^(\w*(api|access|auth|feed|rss|pass|private)[-_]?)?key$|^(auth|jwt|pass|pwd|sig)$/i;
/** A shorter piece of a URL, such as "notifications" or "api/v1", also occurs in ordinary text. */
const SHORTEST_PIECE = 16;
/** A value in a query can be shorter, since it has a name. */
export const SHORTEST_PARAMETER = 8;

/** The value of a header that is named for a credential, without a scheme such as "Bearer". */
export const secretsInHeader = (value: string, name: PropertyKey | undefined): string[] =>
  CREDENTIAL_HEADER.test(String(name)) ? [value.replace(/^\w+ +/, "")] : [];

export const wholeValue = ({ value }: Insertion): string[] => [value];

/** The path and the query, also piece by piece, since a server's error or a feed's link may quote only one piece. */
export function pathAndQuery(url: string): string[] {
  if (!URL.canParse(url)) return [];
  const { pathname, search, searchParams } = new URL(url);
  const pieces = [pathname.slice(1), ...pathname.split("/"), ...searchParams.values()];
  const parameters = search.slice(1).split("&");
  return [
    ...pieces.filter((piece) => piece.length >= SHORTEST_PIECE),
    ...parameters.filter((parameter) => parameter.replace(/^.*?=/, "").length >= SHORTEST_PARAMETER),
  ];
}

/** What a `${NAME}` adds to a URL's path or query. If it holds the host too, the host stays readable. */
export const addedToPathOrQuery = ({ before, value }: Insertion): string[] =>
  /:\/\/.*[/?#]/.test(before) ? [value] : pathAndQuery(before + value);

/** All of a `${NAME}` that holds more of a URL than its host. */
export const pastHost = ({ before, value }: Insertion): string[] =>
  /:\/\/.*[/?#]./.test(before + value) ? [value] : [];

/** A bare `key` as often names a record, such as `key=PROJ-17`. */
export const isCredentialParameter = (name: string, value: string): boolean =>
  CREDENTIAL_PARAMETER.test(name) && (name.toLowerCase() !== "key" || value.length >= SHORTEST_PARAMETER);

/** The values of the query parameters that are named for a credential. */
export function keysInQuery(url: string): string[] {
  if (!URL.canParse(url)) return [];
  return [...new URL(url).searchParams].flatMap(([name, value]) =>
    isCredentialParameter(name, value) && value.length >= SHORTEST_PARAMETER ? value : [],
  );
}

/** The password, also as Basic authentication sends it. A user name with no password is a token. */
export function loginOf(url: string): string[] {
  if (!URL.canParse(url)) return [];
  const { username, password } = new URL(url);
  if (!username && !password) return [];
  const secret = password || username;
  return [secret, percentDecoded(secret), toBase64(utf8(percentDecoded(`${username}:${password}`)))];
}

/** Unlike `decodeURIComponent`, this accepts a stray "%". */
export const percentDecoded = (text: string): string =>
  new URLSearchParams(`text=${text.replace(/[+&]/g, encodeURIComponent)}`).get("text") ?? "";
