import { clip, concat, foreign, type MarkedText, own } from "./text.ts";

const MAX_NAME = 200;

const note = (words: string, name?: string | null): MarkedText =>
  concat([own(`[${words}${name ? ": " : ""}`), foreign(clip(name ?? "", MAX_NAME)), own("]")]);

/** Tells the agent of something that came with a message, so that it need not guess. */
export const unread = (what: string, name?: string | null): MarkedText =>
  note(`${what} came with this message, which you cannot open`, name);

/** The same for a file that a model may be shown. The turn decides whether it is. */
export const enclosed = (what: string, name?: string | null): MarkedText =>
  note(`${what} came with this message`, name);

export const notShown = (reason: string, name?: string): MarkedText =>
  note(`You cannot open ${name ? "this file" : "the picture"}, since ${reason}`, name);
