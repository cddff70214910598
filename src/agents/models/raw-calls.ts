import { CODE } from "./thoughts.ts";

/** How models start a tool call in plain text. It stays in the text if the server has no parser enabled for it. */
const OPENING = [
  /<[|｜]?(?:\w{1,20}:)?(?:tool|function)[_▁](?:calls?|use)[\w▁]{0,20}[|｜]?>/,
  /<function=[\w-]{1,64}>/,
  /\[TOOL_CALLS\]/,
  /<\|python_tag\|>/,
  /(?:<\|start\|>assistant)?<\|channel\|>commentary to=/,
];
/** A tag that a sentence only mentions is followed by a space or a punctuation mark. */
const CALL_FOLLOWS = /(?=\w|\s{0,20}(?:[{[<]|$)|\n)/;
const CODE_OR_CALL = new RegExp(
  `${CODE.source}|(${OPENING.map(({ source }) => source).join("|")})${CALL_FOLLOWS.source}`,
  "g",
);

/** The text up to the first tool call that is written in it. */
export function beforeRawCall(text: string): string {
  for (const { 1: opening, index } of text.matchAll(CODE_OR_CALL)) if (opening) return text.slice(0, index).trim();
  return text;
}
