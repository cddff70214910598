import { clip } from "../../lib/text.ts";

const MAX_DEPTH = 5;
const MAX_KEYS = 200;
const SAMPLE = 60;

const stepTo = (key: string): string =>
  /^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${JSON.stringify(clip(key, SAMPLE))}]`;

/** Each field that these scopes have, as a `when` names it, with its type and a value. The shallowest come first. */
export function fieldLines(scopes: object[], room: number): string {
  const lines = new Map<string, string>();
  let level: [path: string, value: unknown][] = scopes.flatMap((scope) => Object.entries(scope));
  for (let depth = 0, size = 0; depth <= MAX_DEPTH && level.length > 0; depth++) {
    const next: typeof level = [];
    for (const [path, value] of level) {
      if (size > room) return [...lines.values(), "(and more)"].join("\n");
      const line = lineOf(path, value);
      if (line && !lines.has(path)) {
        lines.set(path, line);
        size += line.length + 1;
      }
      if (Array.isArray(value)) next.push([`${path}[0]`, value[0]]);
      else if (typeof value === "object" && value !== null)
        for (const [key, item] of Object.entries(value).slice(0, MAX_KEYS)) next.push([path + stepTo(key), item]);
    }
    level = next;
  }
  return [...lines.values()].join("\n");
}

/** The types have CEL's names. A null says nothing of a field's type. */
function lineOf(path: string, value: unknown): string | undefined {
  if (Array.isArray(value)) return `${path}: list`;
  if (typeof value === "string") return `${path}: string ${JSON.stringify(clip(value, SAMPLE))}`;
  if (typeof value === "number") return `${path}: double ${value}`;
  return typeof value === "boolean" ? `${path}: bool ${value}` : undefined;
}
