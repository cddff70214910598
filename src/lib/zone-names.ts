/** Abbreviations that people type, and the zone that they most likely mean. Those that runtimes know mean something else. */
const MEANT: Record<string, string[]> = {
  "Europe/London": ["BST"],
  "Europe/Berlin": ["CEST"],
  "Europe/Athens": ["EEST"],
  "America/New_York": ["EST", "EDT", "ET"],
  "America/Chicago": ["CDT", "CT"],
  "America/Denver": ["MST", "MDT", "MT"],
  "America/Los_Angeles": ["PDT", "PT"],
  "America/Halifax": ["AST", "ADT"],
  "America/St_Johns": ["NST"],
  "America/Argentina/Buenos_Aires": ["ART"],
  "Asia/Singapore": ["SGT", "SST"],
  "Australia/Sydney": ["AEST", "AEDT"],
};

const likelyZone = (typed: string): string | undefined =>
  Object.keys(MEANT).find((zone) => MEANT[zone]?.includes(typed.toUpperCase()));

/** What to write in place of a zone that is unknown. */
export const zoneAdvice = (typed: string): string =>
  `use an IANA name, such as "${likelyZone(typed) ?? "Europe/Berlin"}"`;

/** Why a zone that runtimes accept is probably not the one that was meant. */
export function doubtAbout(typed: string): string | undefined {
  const likely = likelyZone(typed);
  if (likely) return `"${typed}" is read as another place, or has no summer time; write "${likely}" if you mean that`;
  if (typed.toUpperCase() !== "CST") return undefined;
  return `"${typed}" is read as Chicago; write "America/Chicago" or "Asia/Shanghai"`;
}
