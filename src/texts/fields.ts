import type { Field } from "../types/approval.ts";
import { UNSEEN } from "../types/approval.ts";

// Fields as plain text. A value stays on its label's line or has a bar before each line, so it cannot pass for another
// field or for Rouse's own words.

/** A longer value would wrap on a phone, and its next line would look like a new one. */
const MAX_INLINE = 60;
const MAX_DEPTH = 5;

/** These are invisible by themselves, but are part of an emoji here. */
const IN_EMOJI = /\p{Extended_Pictographic}\p{Emoji_Modifier}?\ufe0f?(?:\u200d(?=\p{Extended_Pictographic}))?/u;
const EMOJI_OR_UNSEEN = new RegExp(`(${IN_EMOJI.source}|[\\n\\t])|${UNSEEN.source}`, "gu");
/** Enough blanks can push the words after them to the start of a line. */
const PADDING = /[\p{Zs}\t\u2800]{13,}/gu;

/** Spells out what a reader could not see. */
export const visible = (text: string): string =>
  text
    .replaceAll("\r\n", "\n")
    .replace(EMOJI_OR_UNSEEN, (mark, kept?: string) => kept ?? `\\u{${mark.codePointAt(0)?.toString(16)}}`)
    .replace(PADDING, ({ length }) => ` [${length} spaces] `);

export const blockText = ({ label, value }: Field): string => `${label}:\n│ ${value.replaceAll("\n", "\n│ ")}`;

export const fieldText = (field: Field): string =>
  field.value.length > MAX_INLINE || field.value.includes("\n") ? blockText(field) : `${field.label}: ${field.value}`;

/** A name that a model chose. Rouse's own labels have spaces, so a name with any gets quotes. */
export const labelOf = (name: string): string => (/^[\w-]+$/.test(name) ? name : visible(JSON.stringify(name)));

const isWord = (value: unknown): boolean => typeof value === "string" && /^[^\s,]+$/.test(value);

export function valueText(value: unknown, depth = 0): string {
  // Quotes tell the text "false" from the value false.
  if (typeof value === "string") return /^(\s*|true|false|null)$/.test(value) ? visible(`"${value}"`) : visible(value);
  const entries = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (entries.length === 0 || depth >= MAX_DEPTH) return visible(JSON.stringify(value));
  if (Array.isArray(value) && value.every(isWord)) return visible(value.join(", "));
  const labelled = ([name, inner]: [string, unknown], index: number): string =>
    fieldText({ label: Array.isArray(value) ? String(index + 1) : labelOf(name), value: valueText(inner, depth + 1) });
  return entries.map(labelled).join("\n");
}
