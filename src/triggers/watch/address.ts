import { redactor } from "../../config/secrets.ts";

export type Redact = (text: string) => string;

/** The query parameters that grant access, by the names that services give them. */
const CREDENTIAL =
  /(token|secret|passw(or)?d|signature)$|^(\w*(api|access|auth|feed|rss|pass|private)[-_]?)?key$|^(auth|jwt|pass|pwd|sig)$/i;
/** Hiding a shorter value wherever it stands would garble ordinary words and numbers. */
const SHORTEST_KEY = 8;
const PARAMETER = /([?&])([\w.%-]{1,100})=([^\s&#"'<>]*)/g;

/** A bare `key` as often names a record, such as `key=PROJ-17`. */
const isCredential = (name: string, value: string): boolean =>
  CREDENTIAL.test(name) && (name.toLowerCase() !== "key" || value.length >= SHORTEST_KEY);

/** A URL as it stays when its credentials are renewed. One that has none is unchanged. */
export const withoutCredentials = (url: string, redact: Redact): string =>
  redact(url.replace(/(?<=^\w+:\/\/)[^/?#]*@/, "")).replace(PARAMETER, (whole, mark, name, value) =>
    isCredential(name, value) ? `${mark}${name}=[secret]` : whole,
  );

/** Hides the credentials of `url` where a document repeats them. */
export function credentialHider(url: string, redact: Redact): Redact {
  const named = [...new URL(url).searchParams].filter(([name, value]) => isCredential(name, value));
  const hide = redactor(named.map(([, value]) => value).filter((value) => value.length >= SHORTEST_KEY));
  return (text) => hide(redact(text));
}

/** A page's URL as a message shows it. Any part of a query can be a key. */
export function shownUrl(url: string, redact: Redact): string | undefined {
  const { origin, pathname } = new URL(url);
  return redact(origin + pathname) === origin + pathname ? origin + pathname : undefined;
}

/** Takes the keys in the query of `url` out of the links in a text. A link keeps its own parameters, such as `?v=`. */
export function withoutKeysOf(url: string, text: string): string {
  const keys = [...url.matchAll(PARAMETER)]
    .filter(([, , name = "", value = ""]) => isCredential(name, value) || /^(?=.*\d).{16}/.test(value))
    .map(([, , name, value = ""]) => (value.length < SHORTEST_KEY ? `${name}=${value}` : value));
  const isKey = (parameter: string): boolean =>
    keys.includes(parameter) || keys.includes(parameter.slice(parameter.indexOf("=") + 1));
  return text.replace(/\?([^\s#"'<>]+)/g, (_, query: string) => {
    const kept = query.split("&").filter((parameter) => !isKey(parameter));
    return kept.length > 0 ? `?${kept.join("&")}` : "";
  });
}
