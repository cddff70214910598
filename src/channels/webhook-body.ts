import * as z from "zod";
import { wholeValue } from "../config/credentials.ts";
import type { Mistake } from "../config/issues.ts";
import { unknown } from "../config/issues.ts";
import { mapTexts, marked } from "../config/marks.ts";
import { namesIn } from "../config/secrets.ts";

export type BodyValues = Record<"id" | "sessionId" | "text", string>;

const KNOWN = ["{text}", "{id}", "{sessionId}"];
const PLACEHOLDER = /\{(text|id|sessionId)\}/g;
/** Other braces are literal. */
const LOOKALIKE = /\$\{[^{}]*\}|\{\{[^{}"]*\}\}|\{ *[\w.-]+ *\}/g;
const CREDENTIAL = /token|secret|password|api.?key/i;

export const hasPlaceholder = (text: string): boolean => KNOWN.some((known) => text.includes(known));

export const bodyField = marked(z.unknown(), {
  isSetting: true,
  secretsIn: (value, key) => (CREDENTIAL.test(String(key)) && !hasPlaceholder(value) ? [value] : []),
  secretsFrom: wholeValue,
});

/** In one pass, so that what is inserted is never expanded. */
export const fillBody = (body: unknown, values: BodyValues): unknown =>
  mapTexts(bodyField, body, (text) => text.replace(PLACEHOLDER, (_, name: keyof BodyValues) => values[name]));

export function mistakesInBody(body: unknown): Mistake[] {
  const mistakes: Mistake[] = [];
  let hasText = false;
  mapTexts(bodyField, body, (text, _, path) => {
    hasText ||= text.includes("{text}");
    for (const [written] of text.matchAll(LOOKALIKE)) {
      const cause = mistakeIn(written);
      if (cause) mistakes.push({ path: ["body", ...path], cause });
    }
    return text;
  });
  if (hasText || mistakes.length > 0) return mistakes;
  return [{ path: ["body"], cause: "needs {text} in one of its strings, where the reply goes" }];
}

function mistakeIn(written: string): string | undefined {
  if (KNOWN.includes(written) || namesIn(written).length > 0) return undefined;
  if (written.startsWith("$") && !hasPlaceholder(written)) return "write a secret's name in upper case, as ${NAME}";
  return unknown("placeholder", written, KNOWN);
}
