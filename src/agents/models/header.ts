import { silenceHint } from "../prompt.ts";

/** What a message's header is made from. Each part is stored, so a later turn repeats the header exactly. */
interface Origin {
  askedAt: string;
  trigger: string;
}

/** The kinds of trigger whose own name would say too little. */
const SOURCES: Record<string, string> = { owner: "your owner", cron: "scheduled job", gmail: "mail to account" };

function sourceOf(trigger: string): string {
  const [kind = "", ...id] = trigger.split(":");
  const name = Object.hasOwn(SOURCES, kind) ? SOURCES[kind] : kind;
  return id.length > 0 ? `${name} ${JSON.stringify(id.join(":"))}` : `${name}`;
}

export const headerRule = (timeZone: string): string =>
  `Each message starts with a header line in square brackets. It gives the time in your owner's time zone, ${timeZone}, \
and where the message is from. The last header has the current time. Rouse also adds lines that start with "[Record:" to your earlier replies. \
Do not write a header or a record yourself.`;

/**
 * Gives headers such as `[Tue 29 Dec 2026 09:00, scheduled job "briefing"]`. What changes from turn to turn goes there,
 * since a provider caches a prompt only up to its first change.
 */
export function headersIn(timeZone: string): (origin: Origin, hints?: string[]) => string {
  const clock = new Intl.DateTimeFormat("en-US", {
    timeZone,
    weekday: "short",
    day: "numeric",
    month: "short",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
  return ({ askedAt, trigger }, hints = []) => {
    const parts = clock.formatToParts(Date.parse(askedAt)).map(({ type, value }) => [type, value]);
    const { weekday, day, month, year, hour, minute } = Object.fromEntries(parts);
    const origin = `${weekday} ${day} ${month} ${year} ${hour}:${minute}, ${sourceOf(trigger)}`;
    return `[${[origin, ...silenceHint(trigger), ...hints].join(". ")}]`;
  };
}
