const WORDS = /[\p{L}\p{N}]/u;
const TOKEN_ALONE = /^[^\p{L}\p{N}]*(?:NO_REPLY|HEARTBEAT_OK|(?<=[[【][ *_`]{0,3})SILENT)[^\p{L}\p{N}]*$/u;

/** An empty reply, or one whose last line is a token, apart from markup and punctuation. */
export function isSilence(reply: string): boolean {
  const lines = reply.replace(/<\/?\w{1,10}>|\\/g, "").split("\n");
  return reply.trim() === "" || TOKEN_ALONE.test(lines.findLast((line) => WORDS.test(line)) ?? "");
}
