import { RouseError } from "../lib/errors.ts";

export function matchesPattern(pattern: string, name: string): boolean {
  const [head = "", ...rest] = pattern.split("*");
  const tail = rest.pop();
  if (tail === undefined) return name === head;
  let position = name.startsWith(head) ? head.length : -1;
  for (const piece of rest) {
    const found = position < 0 ? -1 : name.indexOf(piece, position);
    position = found < 0 ? -1 : found + piece.length;
  }
  return position >= 0 && name.slice(position).endsWith(tail);
}

const MAX_DATA_BYTES = 64 * 1024;

/** Refuses what only Rouse may emit, and what the bus cannot hold. */
export function checkOutsideEvent(name: unknown, data: unknown): void {
  const refuse = (message: string): RouseError => new RouseError("bad_event", message, { status: 400 });
  if (typeof name !== "string" || !/^[A-Za-z0-9][\w.:-]{0,127}$/.test(name)) {
    throw refuse('an event name is 1 to 128 letters, digits and ": . _ -", such as "backup:finished"');
  }
  if (/^(message|problem|node):/i.test(name)) throw refuse(`only Rouse emits "${name.split(":")[0]}:" events`);
  if (typeof data !== "object" || data === null || Array.isArray(data))
    throw refuse("an event's data is a JSON object");
  if (new Blob([JSON.stringify(data)]).size > MAX_DATA_BYTES) {
    throw new RouseError("too_large", "an event's data is at most 64 KB", { status: 413 });
  }
}
