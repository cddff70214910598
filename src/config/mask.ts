import { ownJsonIn } from "../lib/json.ts";
import { redactor } from "./secrets.ts";

// A secret can be as plain as "main", "true" or "8080". Stars in place of each would break stored JSON, ids and times.

/** The fields that hold free text, even if it is one word or looks like JSON. */
const TEXTS = ["text", "message", "reply", "quoted", "excerpt", "words", "reason", "title", "system"];
/** The fields that hold others' JSON, in which keys and numbers are content too. */
const PAYLOADS = ["raw", "payload", "scope", "input"];
const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;

/** A shorter secret could be part of an id, a state or a time by chance, so it stays in those. */
const SHORTEST_IN_NAME = 16;

const isName = (text: string): boolean => !/\s|:\/\//.test(text);
/** Keeps the length, so that the ranges of outside text stay correct. */
const stars = (secret: string): string => "*".repeat(secret.length);

/** A function that copies a stored record with stars in place of `secrets`. */
export function masker(secrets: string[]): (record: object) => unknown {
  const long = secrets.filter(({ length }) => length >= SHORTEST_IN_NAME);
  const [inText, inName] = [redactor(secrets, stars), redactor(long, stars)];
  const inPayload = (json: string): string =>
    json.replace(STRING_OR_NUMBER, (token) => {
      if (!token.startsWith('"')) return inText(token) === token ? token : token.replace(/\d/g, "9");
      return token.includes("\\") ? JSON.stringify(inText(JSON.parse(token))) : `"${inText(token.slice(1, -1))}"`;
    });

  function inString(text: string, field: string): string {
    if (TEXTS.includes(field)) return inText(text);
    if (PAYLOADS.includes(field)) return ownJsonIn(text) === undefined ? inText(text) : inPayload(text);
    const held = /^[[{]/.test(text) ? ownJsonIn(text) : undefined;
    if (!held) return isName(text) ? inName(text) : inText(text);
    const masked = JSON.stringify(visit(held, field));
    // A server's cursor has to keep its spelling.
    return masked === JSON.stringify(held) ? text : masked;
  }

  function visit(value: unknown, field: string): unknown {
    if (typeof value === "string") return inString(value, field);
    if (typeof value !== "object" || value === null) return value;
    if (PAYLOADS.includes(field)) return JSON.parse(inPayload(JSON.stringify(value)));
    if (Array.isArray(value)) return value.map((item) => visit(item, field));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [inName(key), visit(item, key)]));
  }

  return (record) => visit(record, "");
}
