import { checksum } from "../../lib/text.ts";
import type { Schema } from "./input-schema.ts";

/** Claude refuses any other name for a tool's field, such as `$filter` or `page[size]`. */
const PLAIN = /^[\w.-]{1,64}$/;

const plain = (name: string): string =>
  PLAIN.test(name) ? name : `${name.replace(/[^\w.-]/g, "_").slice(0, 55)}_${checksum(name)}`;

/** The schema with names that every provider takes, and a function that gives an input the server's names again. */
export function withPlainNames(schema: Schema): { input: Schema; restore(input: object): Record<string, unknown> } {
  const fields = Object.entries(schema.properties ?? {});
  const originals = new Map(fields.map(([name]) => [plain(name), name]));
  return {
    input: {
      ...schema,
      properties: Object.fromEntries(fields.map(([name, field]) => [plain(name), field])),
      required: schema.required?.map(plain),
    },
    restore: (input) =>
      Object.fromEntries(Object.entries(input).map(([name, value]) => [originals.get(name) ?? name, value])),
  };
}
