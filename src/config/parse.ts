import JSON5 from "json5";
import { RouseError } from "../lib/errors.ts";
import { quote } from "./issues.ts";

/** Comments, strings, bare words, and the punctuation that tells whose key a word is. */
const TOKEN = /\/\/.*|\/\*[\s\S]*?\*\/|"(?:\\[\s\S]|[^"\\])*"|'(?:\\[\s\S]|[^'\\])*'|[\p{L}\p{N}_$]+|[{}:]/gu;
const DEEPEST = 20;

export const configError = (message: string, fix?: string): RouseError =>
  new RouseError("invalid_config", message, { kind: "setup", status: 503, fix });

/** Parses JSON5, and rejects input that it would silently misread. */
export function parseFile(text: string, file: string): unknown {
  const mistakeAt = (index: number, cause: string): RouseError =>
    configError(`${file}, line ${text.slice(0, index).split("\n").length}: ${cause}`);

  const undecoded = text.search(/[\0\ufffd]/);
  if (undecoded >= 0) throw mistakeAt(undecoded, "this is not UTF-8; save the file as UTF-8");
  if (!text.trim()) throw configError(`${file} is empty; the smallest config is {}`);
  const value = parseJson5(text, file);

  // Of two keys with one name JSON5 keeps the last, which would drop a whole list of jobs.
  const objects: Set<string>[] = [];
  let word = "";
  for (const { 0: token, index } of text.matchAll(TOKEN)) {
    if (token === "{") objects.push(new Set());
    else if (token === "}") objects.pop();
    else if (token === ":" && objects.at(-1)?.has(word)) throw mistakeAt(index, `the key ${quote(word)} appears twice`);
    else if (token === ":") objects.at(-1)?.add(word);
    else if (!token.startsWith("/")) word = token.replace(/^["']|["']$/g, "");
    if (objects.length > DEEPEST) throw mistakeAt(index, "this is nested too deeply");
  }
  return value;
}

function parseJson5(text: string, file: string): unknown {
  try {
    return JSON5.parse(text);
  } catch (error) {
    const { message, lineNumber, columnNumber } = error as SyntaxError & { lineNumber: number; columnNumber: number };
    const cause = message.replace(/^JSON5: | at \d+:\d+$/g, "");
    // A line break inside quotes is reported at column 0 of the next line.
    if (cause.endsWith("'\\n'")) throw configError(`${file}, line ${lineNumber - 1}: a closing quote is missing`);
    const hint = /[“”‘’，：]/.test(cause)
      ? "type quotes, commas and colons in ASCII"
      : "look for a missing comma, quote or bracket";
    throw configError(`${file}, line ${lineNumber}, column ${columnNumber}: ${cause}; ${hint}`);
  }
}
