/** Markdown as a tree of HTML's elements. A string is literal text, and `href` is a web or mail address. */
export type Markup = string | MarkupElement;

export interface MarkupElement {
  tag: string;
  href?: string;
  /** The number of an ordered list's first item. */
  start?: number;
  children: Markup[];
}
