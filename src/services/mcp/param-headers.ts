import { toBase64, utf8 } from "../../lib/bytes.ts";
import { valueAt } from "../../lib/paths.ts";

type Header = [name: string, value: string];

const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;

const encoded = (text: string): string =>
  /^[!-~]([ -~]*[!-~])?$/.test(text) && !text.startsWith("=?base64?") ? text : `=?base64?${toBase64(utf8(text))}?=`;

/**
 * The headers that repeat the arguments which `schema` marks with `x-mcp-header`. The client adds none for events, nor
 * for a tool with one mark that breaks the rules, although servers then still ask for them.
 */
export function paramHeaders(schema: unknown, value: unknown): Header[] {
  if (value === undefined || value === null) return [];
  const name = valueAt(schema, ["x-mcp-header"]);
  const canBeSent = typeof name === "string" && HEADER_NAME.test(name) && typeof value !== "object";
  if (canBeSent) return [[`Mcp-Param-${name}`, encoded(String(value))]];
  const fields = Object.entries(valueAt(schema, ["properties"]) ?? {});
  return fields.flatMap(([key, field]) => paramHeaders(field, valueAt(value, [key])));
}
