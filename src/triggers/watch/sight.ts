/** An item of a list, with the keys that identify it. */
export interface Listed {
  id: string;
  /** A second name for an item with no id of its own. Its `id` changes when another item comes to share its link. */
  alias?: string;
  /** An item with a new id is a repeat if one of these was seen. */
  fingerprints: string[];
  /** How a version 1 cursor identifies the item. */
  former: { id: string; aliases: string[] };
  /** What would stay the same if the site moved. It is not enough to tell items apart. */
  likeness?: string;
  /** What templates see. It is built only for new items. */
  read(): unknown;
}

/** Something whose changes are watched. */
export interface Content {
  /** The text that is compared, without insignificant differences. */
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
