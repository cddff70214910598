import * as z from "zod";

const links = z.array(z.object({ offset: z.number(), length: z.number(), url: z.string().optional() })).catch([]);

/** The fields of a message that can hold its words. */
export const wordFields = {
  text: z.string().optional(),
  entities: links,
  caption: z.string().optional(),
  caption_entities: links,
  rich_message: z.unknown().optional(),
};

type Words = z.infer<z.ZodObject<typeof wordFields>>;

export const wordsOf = ({ text, entities, caption = "", caption_entities, rich_message }: Words): string =>
  rich_message ? richText(rich_message).trim() : withAddresses(text ?? caption, text ? entities : caption_entities);

/** Puts the address of each link after its label. */
function withAddresses(text: string, entities: Words["entities"]): string {
  const ends = entities.flatMap(({ offset, length, url }) => (url ? { end: offset + length, url } : []));
  let [result, copied] = ["", 0];
  for (const { end, url } of ends.sort((a, b) => a.end - b.end)) {
    result += `${text.slice(copied, end)} (${url})`;
    copied = end;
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
