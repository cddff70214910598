import { aroundUrls, type Dialect, eachLine, escapeHtml, fenced, keepInCode, write } from "../markup/dialect.ts";
import { type Span, STYLES, textOf } from "../markup/span.ts";

export interface SlackMessage {
  text: string;
  mrkdwn: boolean;
}

const LOOK_ALIKES: Record<string, string> = { "*": "∗", _: "＿", "~": "∼", "`": "ˋ" };
/** A mark is harmless inside a word or between spaces. */
const LIVE_MARK = /`|(?!(?<=[a-z\d]).[a-z\d]|(?<=\s).\s)[*_~]/gi;

const disarm = (text: string): string => text.replace(LIVE_MARK, (mark) => LOOK_ALIKES[mark] ?? mark);

/** Stands where a style begins or ends until its neighbour is known. The parser keeps it out of the text. */
const EDGE = "\ufdd0";
const EDGE_IN_WORD =
  /(?<=[\p{L}\p{N}\u3001-\u303f\uff01-\uff5e])\ufdd0|\ufdd0(?=[\p{L}\p{N}\u3001-\u303f\uff01-\uff5e])/gu;

const wrapIn =
  (mark: string) =>
  (inner: string): string =>
    eachLine(inner, (line) => EDGE + mark + line + mark + EDGE);

/** Slack sees a mark only at the edge of a word, and Chinese has no spaces. A zero-width one makes an edge. */
const withEdges = (text: string): string => text.replace(EDGE_IN_WORD, "\u200b").replaceAll(EDGE, "");

const mrkdwn: Dialect = {
  escape: (text, span) => escapeHtml(span.pre || span.code ? keepInCode(text, span) : aroundUrls(text, disarm)),
  pre: fenced,
  quote: (marks) => marks.replaceAll("&gt;", ">"),
  bold: wrapIn("*"),
  italic: wrapIn("_"),
  strike: wrapIn("~"),
  link: (label, { link = "" }) => eachLine(label, (line) => `<${escapeHtml(link)}|${line}>`),
  code: wrapIn("`"),
};

/**
 * Slack has no escape for `*`, `_`, `~` or a backtick. A post with no styles therefore turns markup off and keeps
 * every character; in any other, a literal mark that could act as markup becomes a look-alike.
 */
export function slackMessage(spans: Span[]): SlackMessage {
  const styled = spans.some((span) => STYLES.some((style) => span[style]));
  return { text: styled ? withEdges(write(spans, mrkdwn)) : escapeHtml(textOf(spans)), mrkdwn: styled };
}
