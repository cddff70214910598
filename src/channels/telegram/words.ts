import * as z from "zod";

const entity = z.object({
  type: z.string().default(""),
  offset: z.number(),
  length: z.number(),
  url: z.string().optional(),
});
const entities = z.array(entity).catch([]);

/** The fields of a message that can hold its words. */
export const wordFields = {
  text: z.string().optional(),
  entities,
  caption: z.string().optional(),
  caption_entities: entities,
  rich_message: z.unknown().optional(),
};

type Words = z.infer<z.ZodObject<typeof wordFields>>;

export const wordsOf = ({ text, entities, caption = "", caption_entities, rich_message }: Words): string =>
  rich_message ? richText(rich_message).trim() : withMarks(text ?? caption, text ? entities : caption_entities);

/** Puts the address of each link after its label, and `>` before each quoted line, as Slack does. */
function withMarks(text: string, entities: Words["entities"]): string {
  const marks = entities.flatMap(({ type, offset, length, url }) => {
    if (url) return { at: offset + length, mark: ` (${url})` };
    const lines = type.endsWith("blockquote") ? text.slice(offset, offset + length).matchAll(/^./gm) : [];
    return [...lines].map(({ index }) => ({ at: offset + index, mark: "> " }));
  });
  let [result, copied] = ["", 0];
  for (const { at, mark } of marks.sort((a, b) => a.at - b.at)) {
    result += text.slice(copied, at) + mark;
    copied = at;
  }
  return result + text.slice(copied);
}

/** Text is a string, a list of pieces, or a node with more inside. Blocks, items and rows each get a line. */
function richText(node: unknown): string {
  if (Array.isArray(node)) return node.map(richText).join("");
  if (typeof node !== "object" || node === null) return typeof node === "string" ? node : "";
  const { text, url, blocks, items, cells, summary, caption } = node as Record<string, unknown>;
  const listOf = (value: unknown): unknown[] => [value ?? []].flat();
  const rows = listOf(cells).map((row) => listOf(row).map(richText).join(" | "));
  const lines = [
    richText(summary),
    richText(text),
    ...[...listOf(blocks), ...listOf(items)].map(richText),
    ...rows,
    richText(caption),
  ];
  return lines.filter(Boolean).join("\n") + (typeof url === "string" ? ` (${url})` : "");
}
