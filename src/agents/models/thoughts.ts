/** Markdown code. It is matched first, so that a tag in it is passed over. */
export const CODE = /```[\s\S]*?(?:```|$)|`[^`\n]*`/;

const WORD = "(?:think(?:ing)?|thoughts?|reasoning|reflection|scratchpad|monologue)";
/** Such as `think`, `seed:think`, `inner_monologue` and `thought_process`. */
const NAME = `(?:[a-z]{1,20}[:_-]){0,2}${WORD}(?:[_-]\\w{1,40})?`;

/** How a thought opens and closes. Besides XML tags, models have special tokens of their own. */
const STYLES = [
  [`<(?<name>${NAME})(?:\\s[^<>]{0,200})?>`, `</${NAME}\\s*>`],
  [`<\\|(?:begin|start)_(?:of_)?${WORD}\\|>`, `<\\|end_(?:of_)?${WORD}\\|>`],
  [`◁${WORD}▷`, `◁/${WORD}▷`],
  ["^\\s*\\[think\\](?!\\()", "\\[/think\\]"],
  ["<\\|channel>thought", "<channel\\|>"],
  ["(?:<\\|start\\|>assistant)?<\\|channel\\|>analysis<\\|message\\|>", "<\\|end\\|>"],
];
const OPENING = STYLES.map(([opening]) => opening).join("|");
const CLOSING = STYLES.map(([, closing]) => closing).join("|");

/** Some models also mark where the reply after a thought starts and ends. */
const REPLY_START =
  /^(?:<answer>|<\|(?:begin|start)_\w+\|>|(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>)\s*/i;
const REPLY_END = /(?:<\/answer>|<\|(?:end\w*|return)\|>)$/i;

/** Many open models reason in their text. `isUnfinished`: the text ends within a thought. */
export function withoutThoughts(whole: string): { text: string; isUnfinished: boolean } {
  const marks = new RegExp(`${CODE.source}|(?<opening>${OPENING})|(?<closing>${CLOSING})`, "gi");
  const unclosed = new Set<string | undefined>();
  let [text, from] = ["", 0];
  for (let mark = marks.exec(whole); mark; mark = marks.exec(whole)) {
    const { index, groups: { opening, closing, name } = {} } = mark;
    const isInSentence = /\S +$/.test(whole.slice(Math.max(index - 20, 0), index)) && whole[marks.lastIndex] !== "\n";
    // Some chat templates write the opening tag themselves.
    if (closing && from === 0 && !isInSentence && /think|thought|reasoning|channel/i.test(closing))
      from = marks.lastIndex;
    if (!opening) continue;
    const end = unclosed.has(name) ? undefined : endOfThought(whole, marks.lastIndex, name);
    if (!end) unclosed.add(name);
    if (!end && isInSentence) continue;
    text += whole.slice(from, index);
    if (!end) return { text: text.trim(), isUnfinished: true };
    from = marks.lastIndex = end;
  }
  const rest = (text + whole.slice(from)).trim();
  const isWrapped = from > 0 && REPLY_START.test(rest);
  return { text: isWrapped ? rest.replace(REPLY_START, "").replace(REPLY_END, "").trim() : rest, isUnfinished: false };
}

/** An XML tag is closed only by its own name, since thoughts can hold other tags. */
function endOfThought(whole: string, start: number, name?: string): number | undefined {
  const closing = new RegExp(name ? `</${name}\\s*>` : CLOSING, "gi");
  closing.lastIndex = start;
  return closing.test(whole) ? closing.lastIndex : undefined;
}
