import * as z from "zod";
import { described } from "../../lib/file-notes.ts";
import { concat, foreign, own } from "../../lib/text.ts";
import { attached, type Content, opened, secondHand, unopened } from "../files.ts";
import { paragraphs } from "../kind.ts";
import { attachmentText, blocksBeside, readable } from "./words.ts";

const detail = z.string().optional().catch(undefined);
const file = z.object({
  name: detail,
  mimetype: detail,
  mode: detail,
  subtype: detail,
  url_private: detail,
  url_private_download: detail,
  size: z.number().optional().catch(undefined),
});
const files = z.array(file).catch([]);
const attachment = z.looseObject({ is_share: z.boolean().nullish(), files });

/** A message, or the first post of its thread. */
export const post = z.object({
  user: detail,
  text: z.string().catch(""),
  blocks: z.unknown().optional(),
  files,
  attachments: z.array(attachment).catch([]),
});

/** All that a post holds. Only its `text` was surely typed by its sender. */
export function contentOf({ text, blocks, files, attachments }: z.infer<typeof post>): Content {
  // Without the mention that calls the bot.
  const typed = readable(text.replace(/^<@\w+>\s*(?=\S)/, ""));
  return joined([
    { text: own(typed), files: [] },
    { text: foreign(blocksBeside(typed, blocks)), files: [] },
    ...files.map(fileContent),
    ...attachments.map(attachmentContent),
  ]);
}

const joined = (pieces: Content[]): Content => ({
  text: paragraphs(pieces.map(({ text }) => text)),
  files: pieces.flatMap(({ files }) => files),
});

function fileContent(given: z.infer<typeof file>): Content {
  const {
    name,
    mimetype: mediaType,
    size,
    mode,
    subtype,
    url_private,
    url_private_download: ref = url_private,
  } = given;
  if (mode === "external") return unopened("A file", "it is kept outside Slack", name);
  if (!ref) return unopened("A file", "Slack gave no address for it", name);
  // A clip's name is Slack's own, and says nothing.
  if (subtype === "slack_audio") return opened("A voice note", { ref, size, readAs: "voice" });
  if (subtype === "slack_video") return opened("A video note", { ref, size, readAs: "voice" });
  return attached("A file", { name, mediaType, size, ref });
}

function attachmentContent(given: z.infer<typeof attachment>): Content {
  const said = attachmentText(given);
  const heading = described(given.is_share ? "A shared message" : "An attachment");
  const { text, files } = joined([
    { text: concat([heading, own(said && "\n"), foreign(said)]), files: [] },
    ...given.files.map(fileContent),
  ]);
  return { text, files: secondHand(files) };
}
