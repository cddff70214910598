import { excerpt } from "./commands.ts";

/** Tells the owner that a voice note or a recording was not turned into text. */
export const notTranscribed = (reason: string): string =>
  `Rouse could not listen to the voice note or recording, since ${reason}. Please type the message, or send it again when that is fixed.`;

export const lostLetters = (name?: string): string =>
  `The agent cannot read some letters of ${name ? excerpt(name) : "the file"}, such as those with accents, since it was not saved as UTF-8. If they matter, save it as UTF-8 (in Excel, as "CSV UTF-8") and send it again.`;
