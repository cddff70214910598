/** The fields in which senders say what something is about, best first. `diff` is a changed page's. */
const TITLES = ["title", "subject", "summary", "message", "text", "diff", "name"];
const TITLE_SPELLINGS = TITLES.flatMap((name) => [name, name.charAt(0).toUpperCase() + name.slice(1)]);
/** Enough for a title. It bounds the work for a huge payload. */
const MAX_FIELDS = 100;
const SHOWN_FIELDS = 5;

const isPlain = (value: unknown): boolean =>
  typeof value === "string" ? /\S/.test(value) : typeof value === "number" || typeof value === "boolean";

function fieldsOf(value: unknown): [string, unknown][] {
  if (!value || typeof value !== "object") return [];
  const names = Object.keys(Array.isArray(value) ? value.slice(0, MAX_FIELDS) : value);
  return names.slice(0, MAX_FIELDS).map((name) => [name, Reflect.get(value, name)]);
}

/** Looks the fields up by name, since this runs before each webhook's answer. */
function titleIn(parts: Record<string, unknown>[]): unknown {
  for (const name of TITLE_SPELLINGS) for (const part of parts) if (isPlain(part[name])) return part[name];
  return undefined;
}

/** What tells a payload apart in a list: its title or that of one of its parts, or else its first fields. */
export function titleOf(payload: unknown): string {
  if (isPlain(payload)) return String(payload);
  const own = fieldsOf(payload);
  const parts = [payload, ...own.map(([, value]) => value)].filter((part) => part && typeof part === "object");
  const title = titleIn(parts as Record<string, unknown>[]);
  if (title === undefined)
    return parts
      .flatMap(fieldsOf)
      .filter(([, value]) => isPlain(value))
      .slice(0, SHOWN_FIELDS)
      .map(([name, value]) => `${name}: ${value}`)
      .join(", ");
  const lead = own.find(([name, value]) => ["action", "from"].includes(name) && isPlain(value));
  return lead ? `${lead[1]}: ${title}` : String(title);
}
