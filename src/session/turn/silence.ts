const WORDS = /[\p{L}\p{N}]/u;
const TOKEN_ALONE = /^[\p{P}\s`~<>]*(?:NO_REPLY|HEARTBEAT_OK|(?<=[[【][ *_`]{0,3})SILENT)[\p{P}\s`~<>]*$/u;
const TAG_OR_ESCAPE = /<\/?(?:b|i|p|em|strong|code|final)>|\\/g;

/** An empty reply, or one whose last line is a token, apart from markup and punctuation. */
export function isSilence(reply: string): boolean {
  const lines = reply.replace(TAG_OR_ESCAPE, "").split("\n");
  const last = lines.findLastIndex((line) => WORDS.test(line));
  const line = lines[last] ?? "";
  // After other text, an item of a list or a block of code is part of what is being said.
  const isSetApart = /^\s*[-*+•] /.test(line) || /^\s*```/.test(lines[last + 1] ?? "");
  const isContent = isSetApart && lines.slice(0, last).some((earlier) => WORDS.test(earlier.replace(/^```\w*/, "")));
  return reply.trim() === "" || (TOKEN_ALONE.test(line) && !isContent);
}
