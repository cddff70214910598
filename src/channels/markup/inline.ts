import type { Token } from "markdown-it";
import { append, type Span, textOf } from "./span.ts";

type Look = Omit<Span, "text">;
type Fill = (slotted: string) => string;

const STYLE_OF: Record<string, "bold" | "italic" | "strike"> = { strong: "bold", em: "italic", s: "strike" };
/** Even when escaped, a link of this length fits into one post on every channel. */
const MAX_LINK = 700;
/** Each change of style repeats the address, so a label with more loses its styles. */
const MAX_STYLES_IN_LABEL = 3;

/** The text of a paragraph, heading or row. `fill` puts the outside pieces back. */
export function inlineSpans(tokens: Token[], outer: Look, fill: Fill): Span[] {
  const spans: Span[] = [];
  const looks = [outer];
  let link: { target: string; label: Span[] } | undefined;

  for (const token of tokens) {
    const look = looks.at(-1) ?? outer;
    const style = STYLE_OF[token.tag];
    const add = (...added: Span[]): void => {
      for (const span of added) append(link?.label ?? spans, span);
    };
    if (style && token.nesting > 0) looks.push({ ...look, [style]: true });
    else if (style) looks.pop();
    else if (token.markup === "autolink") continue;
    else if (token.type === "link_open") link = { target: fill(String(token.attrGet("href"))), label: [] };
    else if (token.type === "link_close" && link) {
      const { target, label } = link;
      link = undefined;
      add(...linked(label, target, look));
    } else if (token.type === "image") {
      const label = inlineSpans(token.children ?? [], look, fill);
      add(...linked(label, fill(String(token.attrGet("src"))), look));
    } else if (token.type === "code_inline") add({ ...look, text: fill(token.content), code: true });
    else add({ ...look, text: token.type.endsWith("break") ? "\n" : fill(token.content) });
  }
  return spans;
}

function linked(styled: Span[], target: string, look: Look): Span[] {
  const text = textOf(styled);
  if (!text.trim() || text === target) return [{ ...look, text: target }];
  const label = styled.length > MAX_STYLES_IN_LABEL ? [{ ...look, text }] : styled;
  const link = target.replace(/[\s<>|"`\\]/g, encodeURIComponent);
  if (!/^(https?:\/\/|mailto:)/i.test(link) || link.length > MAX_LINK)
    return [...label, { ...look, text: ` (${target})` }];
  return label.map((span) => ({ ...span, text: span.text.replaceAll("\n", " "), link }));
}
