const PLACEHOLDER = /\$\{([A-Z_][A-Z0-9_]*)\}/g;

/** Anything shorter is no secret, and hiding it would garble ordinary words. */
const SHORTEST_SECRET = 4;
const SHORTEST_URL_SECRET = 12;

export const namesIn = (value: string): string[] => [...value.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);

export const expand = (value: string, lookUp: (name: string) => string): string =>
  value.replace(PLACEHOLDER, (_, name: string) => lookUp(name));

/** The credential in a header, if its name suggests one. */
export const secretsInHeader = (value: string, name: PropertyKey | undefined): string[] =>
  /auth|key|token|secret|cookie/i.test(String(name)) ? [value.replace(/^\w+ +/, "")] : [];

/** The URL of an incoming webhook is its credential, and a server's error may quote any piece of it. */
export function secretsInUrl(url: string): string[] {
  if (!URL.canParse(url)) return [];
  const { pathname, searchParams } = new URL(url);
  const pieces = [pathname.slice(1), ...pathname.split("/"), ...searchParams.values()];
  return pieces.filter((piece) => piece.length >= SHORTEST_URL_SECRET);
}

/** A function that hides `secrets`, also as they are spelled inside a URL, a form or JSON. */
export function redactor(
  secrets: string[],
  hide: (secret: string) => string = () => "[secret]",
): (text: string) => string {
  const spellings = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [
      secret,
      encodeURIComponent(secret.toWellFormed()),
      new URLSearchParams({ s: secret }).toString().slice("s=".length),
      JSON.stringify(secret).slice(1, -1),
    ]);
  if (spellings.length === 0) return (text) => text;
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
  return (text) => text.replace(pattern, hide);
}
