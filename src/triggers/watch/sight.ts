/** An item of a list, and the ways to know it again. */
export interface Listed {
  id: string;
  /** A second name for an item with no id of its own. Its `id` changes when another item comes to share its link. */
  alias?: string;
  /** An item with a new id is a repeat if one of these was seen. */
  fingerprints: string[];
  /** How a cursor of version 1 knows it. */
  former: { id: string; aliases: string[] };
  /** What it would still share with its old self if the site moved: too little to tell items apart by. */
  likeness?: string;
  /** What templates see. Made only for the few that are new. */
  read(): unknown;
}

/** Something whose changes are watched. */
export interface Content {
  /** What is compared. It leaves out what makes no change. */
  essence: string;
  /** What the diff is made of. */
  text: string;
  /** Whether `text` is JSON, whose value is what filters and templates see. */
  isJson?: boolean;
  /** Whether the page has a password field. */
  hasPassword?: boolean;
}

/** What a watch sees in a document: items, oldest first, or content. */
export type Sight = { items: Listed[] } | Content;

export const linkAndTitle = (link: unknown, title: unknown, ...more: unknown[]): string[] =>
  link && title ? [JSON.stringify([link, title, ...more])] : [];
