import stringWidth from "string-width";
import { isTimeZone } from "../lib/zone.ts";

/** Outside text must not move the cursor, retitle the window or reverse a line. */
const CONTROLS = /(?![\n\t])[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu;

const printable = (text: string): string => text.replace(CONTROLS, "");

export const print = (text: string): void => console.log(printable(text));
export const printError = (text: string): void => console.error(printable(text));

export function printJson(value: unknown, indent = 2): void {
  const escaped = (control: string) => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;
  console.log(JSON.stringify(value, null, indent).replace(CONTROLS, escaped));
}

export function oneLine(text: string, limit = Number.POSITIVE_INFINITY): string {
  const characters = [...printable(text.replace(/\s+/g, " ")).trim()];
  return characters.length > limit ? `${characters.slice(0, limit - 1).join("")}…` : characters.join("");
}

export function table(rows: string[][]): void {
  const cells = rows.map((row) => row.map((cell) => printable(cell.replace(/\s/g, " "))));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.entries()) widths[column] = Math.max(widths[column] ?? 0, stringWidth(cell));
  }
  const pad = (cell: string, column: number) => cell + " ".repeat((widths[column] ?? 0) - stringWidth(cell));
  for (const row of cells) print(row.map(pad).join("  ").trimEnd());
}

let zone = new Intl.DateTimeFormat().resolvedOptions().timeZone;

/** Times are printed in the zone of the Rouse that answered, and in this machine's until one has. */
export function useZone(name: string | null): void {
  if (name && isTimeZone(name)) zone = name;
}

export const zoneInUse = (): string => zone;

/** As `2026-03-01 08:00:00`, for a column whose heading names the zone. */
export const clockTime = (time: string): string => new Date(time).toLocaleString("sv", { timeZone: zone });

export const zonedTime = (time: string): string => `${clockTime(time)} ${zone}`;
