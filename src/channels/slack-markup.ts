import {
  aroundUrls,
  between,
  type Dialect,
  eachLine,
  escapeHtml,
  fenced,
  keepInCode,
  write,
} from "./markup/dialect.ts";
import { type Span, STYLES, textOf } from "./markup/span.ts";

export interface SlackMessage {
  text: string;
  mrkdwn: boolean;
}

const LOOK_ALIKES: Record<string, string> = { "*": "∗", _: "＿", "~": "∼", "`": "ˋ" };
/** A mark is harmless inside a word or between spaces. */
const LIVE_MARK = /`|(?!(?<=[a-z\d]).[a-z\d]|(?<=\s).\s)[*_~]/gi;

const disarm = (text: string): string => text.replace(LIVE_MARK, (mark) => LOOK_ALIKES[mark] ?? mark);

const mrkdwn: Dialect = {
  escape: (text, span) => escapeHtml(span.pre || span.code ? keepInCode(text, span) : aroundUrls(text, disarm)),
  pre: fenced,
  quote: (marks) => marks.replaceAll("&gt;", ">"),
  bold: between("*"),
  italic: between("_"),
  strike: between("~"),
  link: (label, { link = "" }) => eachLine(label.replaceAll("\n", " "), (line) => `<${escapeHtml(link)}|${line}>`),
  code: between("`"),
};

/**
 * Slack has no escape for `*`, `_`, `~` or a backtick. A post with no styles therefore turns markup off and keeps
 * every character; in any other, a literal mark that could act as markup becomes a look-alike.
 */
export function slackMessage(spans: Span[]): SlackMessage {
  const styled = spans.some((span) => STYLES.some((style) => span[style]));
  return { text: styled ? write(spans, mrkdwn) : escapeHtml(textOf(spans)), mrkdwn: styled };
}
