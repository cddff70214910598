import { unescapeHtml } from "../markup/dialect.ts";

/** Slack's `<target|label>` and entities as a person would write them. */
export function readable(text: string): string {
  const spell = (_: string, target: string, label?: string): string => {
    if (target.startsWith("#")) return label ? `#${label}` : target;
    return linked(label, target);
  };
  return unescapeHtml(text.replace(/<([^<>|]+)(?:\|([^<>]*))?>/g, spell));
}

function linked(label: string | undefined, target: string | undefined): string {
  if (!label || !target) return label || target || "";
  return target.endsWith(label) ? label : `${label} (${target})`;
}

const listOf = (value: unknown): unknown[] => [value ?? []].flat();
const stringOf = (value: unknown): string => (typeof value === "string" || typeof value === "number" ? `${value}` : "");
const lines = (texts: string[]): string => texts.filter((text) => text.trim()).join("\n");

/** The words of a block, or of anything in one. A type that is not listed gives the words of its parts. */
function blockText(node: unknown): string {
  if (typeof node !== "object" || node === null) return stringOf(node);
  const block = node as Record<string, unknown>;
  const field = (name: string): string => blockText(block[name]);
  const each = (name: string): string[] => listOf(block[name]).map(blockText);
  switch (block.type) {
    case "mrkdwn":
      return readable(field("text"));
    case "raw_number":
      return field("text") || field("value");
    case "link":
      return linked(field("text"), field("url"));
    case "button":
      return field("url") && linked(field("text"), field("url"));
    case "emoji":
      return `:${field("name")}:`;
    case "user":
    case "usergroup":
      return `@${field(`${block.type}_id`)}`;
    case "broadcast":
      return `@${field("range")}`;
    case "channel":
      return `#${field("channel_id")}`;
    case "date":
      return field("fallback") || field("timestamp");
    case "image":
      return `[A picture that you cannot open: ${linked(field("alt_text"), field("image_url"))}]`;
    case "rich_text_section":
    case "rich_text_quote":
    case "rich_text_preformatted":
      return each("elements").join("");
    case "rich_text_list":
      return lines(
        each("elements").map((item, index) => `${block.style === "ordered" ? `${index + 1}.` : "-"} ${item}`),
      );
    case "text":
      return field("text");
    default:
      return lines([
        ...["title", "text", "fields", "elements", "accessory"].flatMap(each),
        ...listOf(block.rows).map((row) => listOf(row).map(cellText).join(" | ")),
      ]);
  }
}

/** On one line and with no bare `|`, so that the columns stay apart. */
const cellText = (cell: unknown): string => blockText(cell).replaceAll("\n", " ").replaceAll("|", "\\|");

/** The words of an attachment: a shared message, a preview, a pasted table or an app's alert. */
export function attachmentText(attachment: Record<string, unknown>): string {
  const field = (name: string, of = attachment): string => readable(stringOf(of[name]));
  const body = lines([
    field("pretext"),
    linked(field("title"), field("title_link")),
    field("text"),
    ...listOf(attachment.fields).map((each) => `${field("title", Object(each))}: ${field("value", Object(each))}`),
    blocksBeside(field("text"), attachment.blocks),
  ]);
  const author = field("author_name");
  const picture = field("image_url") && blockText({ type: "image", image_url: attachment.image_url });
  return lines([author && `${author}:`, body || field("fallback"), picture, field("footer"), field("from_url")]);
}

/** What blocks add to their message's text. Slack repeats a `rich_text` block there, and many apps repeat others. */
export function blocksBeside(text: string, blocks: unknown): string {
  const added = listOf(blocks).filter((block) => !text.trim() || Object(block).type !== "rich_text");
  return lines(added.map(blockText).filter((words) => !text.includes(words)));
}
