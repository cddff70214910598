import MarkdownIt, { type StateBlock, type StateInline, type Token } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";

/** A list takes two levels and a quote one. The parser drops what is deeper. */
const MAX_NESTING = 42;
/** With more, the styles of a reply would take seconds to read and to write out. */
const MAX_MARKS = 20_000;
/** From the colon of `https://`, or from the first mark in an address that starts with `www.`. */
const REST_OF_URL =
  /(?:(?<=\bhttps?):\/\/|(?=[*_])(?<=\bwww\.[a-z\d.-]{1,99}\/[a-z\d./-]{0,99}))(?:[^\s<>[\]`*\u3000-\u303f\uff00-\uffef]|\*(?!\*))*[\p{L}\p{N}/=-]/iuy;

/** The marks in a bare address are part of it. */
function bareUrl(state: StateInline, silent: boolean): boolean {
  REST_OF_URL.lastIndex = state.pos;
  const [rest] = REST_OF_URL.exec(state.src) ?? [];
  if (!rest || state.pos + rest.length > state.posMax) return false;
  if (!silent) state.pending += rest;
  state.pos += rest.length;
  return true;
}

const cellsOf = (row: string): string[] =>
  row
    .replace(/^\||(?<!\\)\|$/g, "")
    .split(/(?<!\\)\|/)
    .map((cell) => cell.trim().replaceAll("\\|", "|"));

/**
 * A table as lines, since aligned columns do not survive a phone's width. The parser's own rule would fill each row up
 * to the header's length, and so make millions of cells of a short text.
 */
function table(state: StateBlock, start: number, end: number, silent: boolean): boolean {
  const textOf = (line: number): string =>
    line < end && (state.sCount[line] ?? 0) >= state.blkIndent ? state.getLines(line, line + 1, 0, false).trim() : "";
  const rule = textOf(start + 1);
  if (!/^[-|: \t]+$/.test(rule) || !rule.includes("-") || !rule.includes("|")) return false;
  const header = state.src.slice((state.bMarks[start] ?? 0) + (state.tShift[start] ?? 0), state.eMarks[start]).trim();
  if (!header.includes("|")) return false;
  if (silent) return true;

  const addRow = (row: string, lead: string, bold: boolean): void => {
    for (const [index, content] of cellsOf(row).entries()) {
      Object.assign(state.push("inline", "", 0), {
        content,
        children: [],
        meta: { before: index ? " | " : lead, bold },
      });
    }
  };
  const isRow = (line: string): boolean => line.includes("|") && !/^(#{1,6}|[-*+>]|\d+[.)]) [^|]/.test(line);
  const opening = state.push("paragraph_open", "p", 1);
  addRow(header, "", true);
  for (state.line = start + 2; isRow(textOf(state.line)); state.line++) addRow(textOf(state.line), "\n", false);
  state.push("paragraph_close", "p", -1);
  opening.map = [start, state.line];
  return true;
}

/** A quote ends at the first line without its mark. Looking further would read the rest again for each quote. */
const endOfQuote = (_state: StateBlock, _start: number, _end: number, silent: boolean): boolean => silent;

function createParser(): InstanceType<typeof MarkdownIt> {
  const parser = new MarkdownIt({ maxNesting: MAX_NESTING }).use(cjkFriendly);
  // As a link definition, `[name]: value` would vanish, and it is more often a line of a log.
  parser.disable("reference");
  parser.block.ruler.at("table", table, { alt: ["paragraph"] });
  parser.block.ruler.push("end_of_quote", endOfQuote, { alt: ["blockquote"] });
  parser.inline.ruler.at("linkify", bareUrl);
  return Object.assign(parser, { validateLink: () => true, normalizeLink: String, normalizeLinkText: String });
}

let parser: ReturnType<typeof createParser> | undefined;

/** Parses chat-style Markdown in linear time. Returns `undefined` if it is too deep or has too many marks. */
export function tokenize(markdown: string): Token[] | undefined {
  if (markdown.split(/[*_~`|>[#\r\n]/, MAX_MARKS + 2).length > MAX_MARKS + 1) return undefined;
  parser ??= createParser();
  const tokens = parser.parse(markdown, {});
  return tokens.some(({ level }) => level >= MAX_NESTING - 1) ? undefined : tokens;
}
