import { isCredentialParameter, SHORTEST_PARAMETER } from "../../config/credentials.ts";

export type Redact = (text: string) => string;

const PARAMETER = /([?&])([\w.%-]{1,100})=([^\s&#"'<>]*)/g;

const looksLikeKey = (text: string): boolean => /^(?=.*\d).{16}/.test(text);

/** Hides each piece of a URL's path or query that has the shape of a key. */
export const hideKeyShapes: Redact = (url) =>
  url.replace(/(?<=[^/]\/|=)[^/?&#=]+/g, (piece) => (looksLikeKey(piece) ? "[secret]" : piece));

/** A URL without its credentials, so that it stays the same when they are rotated. */
export const withoutCredentials = (url: string, redact: Redact): string =>
  redact(url.replace(/(?<=^\w+:\/\/)[^/?#]*@/, "")).replace(PARAMETER, (whole, mark, name, value) =>
    isCredentialParameter(name, value) ? `${mark}${name}=[secret]` : whole,
  );

/** A page's URL as a message shows it. Any part of a query can be a key. */
export function shownUrl(url: string, redact: Redact): string | undefined {
  const { origin, pathname } = new URL(url);
  return redact(origin + pathname) === origin + pathname ? origin + pathname : undefined;
}

/** Takes the keys in the query of `url` out of the links in a text. A link keeps its own parameters, such as `?v=`. */
export function withoutKeysOf(url: string, text: string): string {
  const keys = [...url.matchAll(PARAMETER)]
    .filter(([, , name = "", value = ""]) => isCredentialParameter(name, value) || looksLikeKey(value))
    .map(([, , name, value = ""]) => (value.length < SHORTEST_PARAMETER ? `${name}=${value}` : value));
  const isKey = (parameter: string): boolean =>
    parameter.endsWith("=[secret]") ||
    keys.includes(parameter) ||
    keys.includes(parameter.slice(parameter.indexOf("=") + 1));
  return text.replace(/\?([^\s#"'<>]+)/g, (_, query: string) => {
    const kept = query.split("&").filter((parameter) => !isKey(parameter));
    return kept.length > 0 ? `?${kept.join("&")}` : "";
  });
}
