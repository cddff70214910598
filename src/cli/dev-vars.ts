import { parse } from "dotenv";
import { RouseError } from "../lib/errors.ts";

/** A line's name, its value if that is in quotes, and the rest. A value in quotes can span lines. */
const STATEMENT =
  /^(?:[^\S\n]*(?:export[^\S\n]+)?([\w.-]+)(?:[^\S\n]*=|:(?= ))([^\S\n]*(?:"(?:\\"|[^"])*"|'[^']*'|`[^`]*`))?)?(.*)$/gm;
const COMMENT_OR_BLANK = /^\s*(#|$)/;

interface Mistake {
  cause: string;
  fix: string;
}

/** Reads `.dev.vars` as Wrangler does, and refuses what both would misread. No message quotes a value. */
export function parseDevVars(saved: string, file: string): Record<string, string> {
  if (/[\0\ufffd]/.test(saved)) throw new RouseError("not_utf8", `${file} is not UTF-8`, { fix: "save it as UTF-8" });
  const text = saved.replace(/\r\n?/g, "\n");
  const values: Record<string, string> = {};
  for (const { 0: statement, 1: name, 2: quoted, 3: rest = "", index } of text.matchAll(STATEMENT)) {
    const parsed = parse(statement);
    const mistake = name
      ? (mistakeInValue(name, quoted, rest) ?? conflict(name, values, parsed))
      : mistakeInOtherLine(rest);
    if (mistake) {
      const line = text.slice(0, index).split("\n").length;
      throw new RouseError("bad_dev_vars", `${file}, line ${line}: ${mistake.cause}`, { fix: mistake.fix });
    }
    Object.assign(values, parsed);
  }
  return values;
}

/** The file with these values set, or removed if undefined. All else stays as it was typed. */
export function withDevVars(saved: string, values: Record<string, string | undefined>): string {
  const lineEnd = saved.includes("\r\n") ? "\r\n" : "\n";
  const spell = (value: string): string => (/^[\w./:+=-]*$/.test(value) ? value : `'${value}'`);
  const missing = new Map(Object.entries(values));
  const text = saved.replace(/\r\n?/g, "\n").replace(STATEMENT, (statement, name = "", _quoted, rest: string) => {
    if (!Object.hasOwn(values, name)) return statement;
    missing.delete(name);
    const value = values[name];
    if (value === parse(statement)[name]) return statement;
    const comment = /\s*#.*/.exec(rest)?.[0] ?? "";
    return value === undefined ? comment.trim() : `${name}=${spell(value)}${comment}`;
  });
  const added = [...missing].map(([name, value]) => (value === undefined ? "" : `${name}=${spell(value)}\n`));
  return [text.replace(/[^\n]$/, "$&\n"), ...added].join("").replaceAll("\n", lineEnd);
}

function mistakeInOtherLine(line: string): Mistake | undefined {
  if (COMMENT_OR_BLANK.test(line)) return undefined;
  return { cause: "this is not NAME=value", fix: "keep each value on one line, and start a comment with #" };
}

function mistakeInValue(name: string, quoted: string | undefined, rest: string): Mistake | undefined {
  const fix = `write it as ${name}='value'`;
  if (quoted ? !COMMENT_OR_BLANK.test(rest) : /^\s*["'`]/.test(rest))
    return { cause: `the quotes around ${name}'s value do not match, or text follows them`, fix };
  if (quoted) return undefined;
  if (/^\s*[“”„‘’«]/.test(rest)) return { cause: `${name} is in curly quotes, which would be part of its value`, fix };
  if (/^([^#]*[^#\s])?#/.test(rest))
    return { cause: `${name} would be cut at its #`, fix: `${fix}, or put a space before a comment` };
}

/** An empty line for a name is only a placeholder. */
function conflict(name: string, earlier: Record<string, string>, now: Record<string, string>): Mistake | undefined {
  if (!Object.hasOwn(earlier, name) || !earlier[name] || earlier[name] === now[name]) return undefined;
  return { cause: `${name} is set again, to another value`, fix: "delete one of the two lines" };
}
