/** Code is matched first, so that a tag in it is passed over. */
const CODE_OR_TAG = /```[\s\S]*?(?:```|$)|`[^`\n]*`|<(\/?)(think|thinking|thought)>/g;

/** Many open models reason in their text. `isUnfinished`: the text ends within a thought. */
export function withoutThoughts(whole: string): { text: string; isUnfinished: boolean } {
  const marks = new RegExp(CODE_OR_TAG);
  const unclosed = new Set<string>();
  let [text, from] = ["", 0];
  for (let mark = marks.exec(whole); mark; mark = marks.exec(whole)) {
    const { 1: isClosing, 2: name, index } = mark;
    if (!name) continue;
    const isInSentence = /\S +$/.test(whole.slice(Math.max(index - 20, 0), index)) && whole[marks.lastIndex] !== "\n";
    if (isClosing) {
      // Some chat templates write the opening tag themselves.
      if (name === "think" && from === 0 && !isInSentence) from = marks.lastIndex;
      continue;
    }
    const end = unclosed.has(name) ? -1 : whole.indexOf(`</${name}>`, index);
    if (end < 0) unclosed.add(name);
    if (end < 0 && isInSentence) continue;
    text += whole.slice(from, index);
    if (end < 0) return { text: text.trim(), isUnfinished: true };
    from = marks.lastIndex = end + `</${name}>`.length;
  }
  return { text: (text + whole.slice(from)).trim(), isUnfinished: false };
}
