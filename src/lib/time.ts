export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

const UNITS: Record<string, number> = { ms: 1, s: SECOND, m: MINUTE, h: HOUR, d: DAY };

/** "90s" or "2m" in milliseconds; NaN for anything else. */
export function parseDuration(text: string): number {
  const [, amount, unit = ""] = /^(\d+(?:\.\d+)?) ?(ms|s|m|h|d)$/.exec(text.trim()) ?? [];
  return Math.round(Number(amount) * (UNITS[unit] ?? Number.NaN));
}

export const iso = (time: number): string => new Date(time).toISOString();

/** The date in a zone, as YYYY-MM-DD. */
export const dayIn = (timeZone: string, time: number): string =>
  timeZone === "UTC" ? iso(time).slice(0, 10) : new Date(time).toLocaleDateString("en-CA", { timeZone });
