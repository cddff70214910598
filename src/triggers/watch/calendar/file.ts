// Splits an iCalendar file into its components, so that a broken one does not spoil the others.

import ICAL from "ical.js";
import { RouseError } from "../../../lib/errors.ts";

/** A property as ical.js parses it. */
export type Property = [name: string, parameters: Record<string, string>, type: string, ...values: unknown[]];

export interface CalendarFile {
  events: string[];
  zones: string[];
  /** Google names a person's calendar by their mail address. */
  name: string;
}

/** Why one event cannot be read. The message is ours, and `detail` is from the file. */
export class Unreadable extends Error {
  constructor(
    message: string,
    readonly detail?: string,
  ) {
    super(message);
  }
}

/** The text of each component with this name, without its first and last line. */
export const componentsIn = (text: string, name: string): string[] =>
  text
    .split(new RegExp(String.raw`\nBEGIN:(?:${name})[ \t]*(?=\n)`, "i"))
    .slice(1)
    .map((rest) => rest.split(new RegExp(`\nEND:(?:${name})`, "i"), 1)[0] as string);

/** Takes unfolded text. The same calendar gives the same result, though Google stamps and orders each answer anew. */
export function splitCalendar(whole: string): CalendarFile {
  if (!/^\s*BEGIN:VCALENDAR/i.test(whole)) {
    throw new RouseError("not_a_calendar", "the answer is not an iCalendar file", {
      fix: "use the calendar's iCal or ICS address, not that of its web page",
    });
  }
  // The events that a partial answer lacks would look cancelled.
  if (!/END:VCALENDAR/i.test(whole.slice(-1000))) throw new RouseError("cut_off", "the calendar's end is missing");
  const text = whole.replace(/\r\n?(DTSTAMP:.*(?=\r))?|\nDTSTAMP:.*/g, "\n").replace(/\n+/g, "\n");
  const name = /\nX-WR-CALNAME:(.*)/i.exec(text)?.[1]?.trim() ?? "";
  return { events: componentsIn(text, "VEVENT").sort(), zones: componentsIn(text, "VTIMEZONE").sort(), name };
}

/** Parses a component's properties on demand. */
export class Component {
  readonly #lines: string[];

  constructor(text: string) {
    // An alarm has a summary, a description and a UID of its own.
    const parts = text.split(/\nBEGIN:VALARM/i).map((part, at) => (at ? part.replace(/^.*?\nEND:VALARM/is, "") : part));
    this.#lines = parts.join("").split("\n");
  }

  lines(name: string): string[] {
    const start = new RegExp(`^${name}[;:]`, "i");
    return this.#lines.filter((line) => start.test(line));
  }

  all(name: string): Property[] {
    return this.lines(name).map((line) => {
      try {
        // Rules are not case-sensitive, and some programs end them with a semicolon.
        const tidy = name === "RRULE" ? line.toUpperCase().replace(/;\s*$/, "") : line;
        return ICAL.parse.property(tidy.trimEnd(), ICAL.design.icalendar) as Property;
      } catch {
        throw new Unreadable(`has an invalid ${name}`, line);
      }
    });
  }

  /** Empty if it is missing or invalid. */
  text(name: string): string {
    try {
      return String(this.all(name)[0]?.[3] ?? "").trim();
    } catch {
      return "";
    }
  }
}
