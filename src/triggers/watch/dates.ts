import { HOUR, MINUTE } from "../../lib/time.ts";

const MONTHS = "january february march april may june july august september october november december".split(" ");

/** Hours east of UTC. IST, BST and AST are left out, since each names several zones. RFC 822 settles CST. */
const ZONES: Record<string, number> = {
  ...{ Z: 0, UT: 0, UTC: 0, GMT: 0, WET: 0, WEST: 1, CET: 1, CEST: 2, MET: 1, MEST: 2, MEZ: 1, MESZ: 2 },
  ...{ EET: 2, EEST: 3, MSK: 3, TRT: 3, WAT: 1, CAT: 2, SAST: 2, EAT: 3, PKT: 5, ICT: 7, WIB: 7 },
  ...{ HKT: 8, SGT: 8, PHT: 8, JST: 9, KST: 9, AWST: 8, ACST: 9.5, ACDT: 10.5, AEST: 10, AEDT: 11, NZST: 12, NZDT: 13 },
  ...{ EST: -5, EDT: -4, CST: -6, CDT: -5, MST: -7, MDT: -6, PST: -8, PDT: -7, AKST: -9, AKDT: -8, HST: -10 },
  ...{ ADT: -3, NST: -3.5, NDT: -2.5, BRT: -3, ART: -3 },
};

const DAYS = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)/,
  /^(?:\p{L}+\.?,? ?)?(?<day>\d\d?)(?:st|nd|rd|th|\.)?[ -](?<month>[a-z]{3,})\.?,?[ -](?<year>\d{4}|\d\d)/iu,
  /^(?:[a-z]+,? )?(?<month>[a-z]{3,})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})/i,
  /^(?:[a-z]+,? )?(?<first>\d\d?)[-/.](?<second>\d\d?)[-/.](?<year>\d{4})/i,
];
const CLOCK = /^(?:T|,? (?:at |- )?)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))?(?: ?([ap])m\b)?/i;
const OFFSET = /^(?:GMT|UTC)? ?([+-])(\d\d?):?(\d\d)?(?: \(.*\)| [A-Z]+)?$/;

/**
 * The instant of a feed's date, or NaN if it can be read in several ways or none. A date with no zone is in UTC.
 * `Date.parse` would guess, and use the host's zone.
 */
export function instantOf(written: string): number {
  // C and JavaScript put the year after the time.
  const text = written
    .slice(0, 100)
    .replace(/\s+/g, " ")
    .trim()
    .replace(/^(\w+ [a-z]+ \d\d?) (\d\d:.*) (\d{4})$/i, "$1 $3 $2");
  const day = DAYS.map((pattern) => pattern.exec(text)).find(Boolean);
  if (!day?.groups) return Number.NaN;
  const rest = text.slice(day[0].length);
  const [clock = "", hour = 0, minute = 0, second = 0, half] = CLOCK.exec(rest) ?? [];
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : Number(hour);
  if (hours > 24 || Number(minute) > 59) return Number.NaN;
  const time = hours * HOUR + Number(minute) * MINUTE + Math.round(Number(second) * 1000);
  return midnightOf(day.groups) + time - offsetOf(rest.slice(clock.length).trim().toUpperCase());
}

function midnightOf({ year = "", month = "", day, first, second }: Record<string, string | undefined>): number {
  if (first) {
    const [low = 0, high = 0] = [Number(first), Number(second)].sort((a, b) => a - b);
    return low === high || high > 12 ? midnightOf({ year, month: String(low), day: String(high) }) : Number.NaN;
  }
  const index = /\d/.test(month) ? Number(month) - 1 : MONTHS.findIndex((name) => name.startsWith(month.toLowerCase()));
  const century = year.length > 2 ? 0 : Number(year) < 50 ? 2000 : 1900;
  const date = new Date(Date.UTC(century + Number(year), index, Number(day)));
  return date.getUTCMonth() === index ? date.getTime() : Number.NaN;
}

function offsetOf(zone: string): number {
  const [, sign, hours, minutes = 0] = OFFSET.exec(zone) ?? [];
  if (!sign) return (ZONES[zone || "UTC"] ?? Number.NaN) * HOUR;
  return (sign === "-" ? -1 : 1) * (Number(hours) * HOUR + Number(minutes) * MINUTE);
}
