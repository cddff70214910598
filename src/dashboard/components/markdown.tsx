import { type ComponentChild, h, type VNode } from "preact";
import type { Markup } from "../../types/markup.ts";

function nodeOf(markup: Markup): ComponentChild {
  if (typeof markup === "string") return markup;
  const { tag, href, start, children } = markup;
  return h(tag, { href, start, target: href && "_blank", rel: href && "noreferrer" }, children.map(nodeOf));
}

export const Markdown = ({ markup }: { markup: Markup[] }): VNode => <div class="markdown">{markup.map(nodeOf)}</div>;
