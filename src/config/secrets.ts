const PLACEHOLDER = /\$\{([A-Z_][A-Z0-9_]*)\}/g;

/** Anything shorter is no secret, and hiding it would garble ordinary words. */
const SHORTEST_SECRET = 4;

export const namesIn = (value: string): string[] => [...value.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);

export const expand = (value: string, lookUp: (name: string) => string): string =>
  value.replace(PLACEHOLDER, (_, name: string) => lookUp(name));

/** One `${NAME}` in a text. */
export interface Insertion {
  name: string;
  value: string;
  /** The text that comes before it, filled in. */
  before: string;
}

export const insertionsIn = (text: string, lookUp: (name: string) => string): Insertion[] =>
  [...text.matchAll(PLACEHOLDER)].map(({ 1: name = "", index }) => ({
    name,
    value: lookUp(name),
    before: expand(text.slice(0, index), lookUp),
  }));

/** A function that hides `secrets`, also as they are spelled inside a URL, a form or JSON. */
export function redactor(
  secrets: string[],
  hide: (secret: string) => string = () => "[secret]",
): (text: string) => string {
  const spellings = secrets
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    .flatMap((secret) => [
      secret,
      encodeURI(secret.toWellFormed()),
      encodeURIComponent(secret.toWellFormed()),
      new URLSearchParams({ s: secret }).toString().slice("s=".length),
      JSON.stringify(secret).slice(1, -1),
    ]);
  if (spellings.length === 0) return (text) => text;
  const longestFirst = [...new Set(spellings)].sort((a, b) => b.length - a.length);
  const pattern = new RegExp(longestFirst.map((each) => each.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "g");
  return (text) => text.replace(pattern, hide);
}
