import { RouseError } from "./errors.ts";

const MAX_DEPTH = 100;
/** A value takes some 60 bytes of memory, however short its text is. */
const MAX_VALUES = 1_000_000;
/** Every whole number with fewer digits is exact as a double. */
const LONG = 16;

const tooManyValues = (): RouseError =>
  new RouseError("too_many_values", `the body holds more than ${MAX_VALUES} values`, { status: 413 });

/** A whole number beyond 2^53 becomes a string, so that an id keeps every digit. */
export function parseJson(text: string): unknown {
  const prepared = quoteLongNumbers(text);
  try {
    return JSON.parse(prepared);
  } catch (error) {
    throw new RouseError("bad_json", `the body is not valid JSON: ${(error as Error).message}`, { status: 400 });
  }
}

/** For what Rouse wrote itself, to which no limit applies and whose numbers are to stay as they are. */
export function ownJsonIn(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** Puts long numbers in quotes, and checks the limits on the text, before anything is built from it. */
export function quoteLongNumbers(text: string): string {
  const pieces: string[] = [];
  let [copied, depth, values] = [0, 0, 1];
  for (let at = 0; at < text.length; at++) {
    const character = text[at] as string;
    if (character === '"') at = closingQuote(text, at);
    else if (character === ",") values++;
    else if (character === "}" || character === "]") depth--;
    else if (character === "{" || character === "[") {
      depth++;
      if (text[at + 1] !== "}" && text[at + 1] !== "]") values++;
    } else if (isInNumber(character)) {
      const start = at;
      while (isInNumber(text[at + 1] ?? "")) at++;
      if (at + 1 - start < LONG || !isInexact(text.slice(start, at + 1))) continue;
      pieces.push(text.slice(copied, start), text.slice(start, at + 1));
      copied = at + 1;
    }
    if (values > MAX_VALUES) throw tooManyValues();
    // Whatever walks the value later may recurse.
    if (depth > MAX_DEPTH) {
      throw new RouseError("too_deep", `the body is nested more than ${MAX_DEPTH} levels deep`, { status: 400 });
    }
  }
  return [...pieces, text.slice(copied)].join('"');
}

const isInNumber = (character: string): boolean =>
  (character >= "0" && character <= "9") ||
  character === "." ||
  character === "-" ||
  character === "+" ||
  character === "e" ||
  character === "E";

const isInexact = (number: string): boolean => /^-?[1-9]\d*$/.test(number) && !Number.isSafeInteger(Number(number));

function closingQuote(text: string, opening: number): number {
  for (let at = text.indexOf('"', opening + 1); at >= 0; at = text.indexOf('"', at + 1)) {
    let backslashes = 0;
    while (text[at - 1 - backslashes] === "\\") backslashes++;
    if (backslashes % 2 === 0) return at;
  }
  return text.length;
}

/** Starts as the JSON of `value` does for at least `limit` characters, and costs no copy of what comes after. */
export function startOfJson(value: unknown, limit: number): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, Math.max(limit, 0)));
  if (typeof value !== "object" || value === null) return JSON.stringify(value ?? null);
  const isList = Array.isArray(value);
  let text = "";
  for (const key of isList ? value.keys() : Object.keys(value)) {
    if (text.length > limit) break;
    const item = (value as Record<string, unknown>)[key];
    if (item === undefined && !isList) continue;
    text += `${text && ","}${isList ? "" : `${startOfJson(key, limit)}:`}`;
    text += startOfJson(item, limit - text.length);
  }
  return isList ? `[${text}]` : `{${text}}`;
}
