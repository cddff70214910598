import { clip, concat, foreign, type MarkedText, own } from "./text.ts";

const MAX_NAME = 200;

/** A remark of Rouse's in a message's text. A file's name is outside text. */
export const note = (words: string, name?: string | null): MarkedText =>
  concat([own(`[${words}${name ? ": " : ""}`), foreign(clip(name ?? "", MAX_NAME)), own("]")]);

/** Tells the agent of something that came with a message, so that it need not guess. */
export const unread = (what: string, name?: string | null, reason?: string): MarkedText =>
  note(`${what} came with this message, which you cannot open${reason ? `, since ${reason}` : ""}`, name);

/** The same for a file that a model may be shown. The turn decides whether it is. */
export const enclosed = (what: string, name?: string | null): MarkedText =>
  note(`${what} came with this message`, name);

/** The same for something that Rouse puts into words. `detail` must hold no outside text. */
export const described = (what: string, detail?: string): MarkedText =>
  note(`${what} came with this message${detail ? `: ${detail}` : ""}`);

export const notShown = (reason: string, name?: string, unnamed = "the picture"): MarkedText =>
  note(`You cannot open ${name ? "this file" : unnamed}, since ${reason}`, name);

/** A message's text without the notes on what came with it. */
export const withoutNotes = (text: string): string => text.replace(/^\[.* came with this message.*\]$/gm, "");
