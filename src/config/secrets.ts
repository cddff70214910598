import type { Path } from "./issues.ts";

const PLACEHOLDER = /\$\{([A-Z_][A-Z0-9_]*)\}/g;

/** Words for an agent or a person, and ids. These are never expanded. */
const LITERAL = new Set<unknown>([
  "name",
  "sessionId",
  "message",
  "messageTemplate",
  "when",
  "instructions",
  "on",
  "events",
  "tools",
]);
const SECRET = new Set<unknown>(["secret", "token", "apiKey", "password", "clientSecret", "refreshToken"]);

/** Anything shorter is no secret, and hiding it would garble ordinary words. */
const SHORTEST_SECRET = 4;
const SHORTEST_URL_SECRET = 12;

export const namesIn = (value: string): string[] => [...value.matchAll(PLACEHOLDER)].map(([, name = ""]) => name);

export const expand = (value: string, lookUp: (name: string) => string): string =>
  value.replace(PLACEHOLDER, (_, name: string) => lookUp(name));

/** A copy of `value` with each setting in it passed through `change`. */
export function mapSettings<T>(value: T, change: (setting: string, path: Path) => string, path: Path = []): T {
  if (LITERAL.has(path.at(-1)) && path.at(-2) !== "headers") return value;
  if (typeof value === "string") return change(value, path) as T;
  if (Array.isArray(value)) return value.map((item, index) => mapSettings(item, change, [...path, index])) as T;
  if (typeof value !== "object" || value === null) return value;
  const entries = Object.entries(value).map(([key, item]) => [key, mapSettings(item, change, [...path, key])]);
  return Object.fromEntries(entries);
}

/** The parts of a setting that grant access. `path` starts at the top of the file. */
export function secretsIn(setting: string, [list, , key, inner]: Path): string[] {
  if (SECRET.has(key)) return [setting];
  if (key === "headers")
    return /auth|key|token|secret|cookie/i.test(String(inner)) ? [setting.replace(/^\w+ +/, "")] : [];
  if (key !== "url" || list === "agents" || !URL.canParse(setting)) return [];
  // The URL of an incoming webhook is its credential, and a server's error may quote any piece of it.
  const { pathname, searchParams } = new URL(setting);
  const pieces = [pathname.slice(1), ...pathname.split("/"), ...searchParams.values()];
  return pieces.filter((piece) => piece.length >= SHORTEST_URL_SECRET);
}

/** A function that hides `secrets`, also as they are spelled inside a URL, a form or JSON. */
export function redactor(secrets: string[]): (text: string) => string {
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
  return (text) => text.replace(pattern, "[secret]");
}
