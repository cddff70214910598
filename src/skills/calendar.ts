import { calendarsOf, dayAround, listEvents } from "../events/agenda.ts";
import { RouseError } from "../lib/errors.ts";
import { DAY, parseDuration } from "../lib/time.ts";
import { parseLocalTime } from "../lib/zone.ts";
import type { App } from "../types/app.ts";
import type { TimeRange } from "../types/calendar.ts";
import type { Skill, Tool } from "../types/skill.ts";
import { isBlank, refuseOtherFields } from "./fields.ts";
import { MAX_RESULT } from "./results.ts";

const FIELDS = {
  from: { type: "string", description: "A day as 2031-03-01, or a local time as 2031-03-01T09:00. Today by default" },
  to: { type: "string", description: 'The last day, a local time, or a length such as "7d". One day by default' },
};
type Input = Partial<Record<keyof typeof FIELDS, unknown>>;

const MAX_DAYS = 366;

/** Reads the calendars that Rouse watches. */
export const calendarSkill = (app: App): Skill => ({
  async open() {
    const events: Tool = {
      description: "Lists the events in the owner's calendars, earliest first.",
      input: { type: "object", properties: FIELDS, additionalProperties: false },
      readOnly: true,
      check: (input: Input) => void rangeOf(input, app.config.timezone),
      async run(input: Input) {
        const range = rangeOf(input, app.config.timezone);
        const calendars = await calendarsOf(app);
        if (calendars.length === 0)
          throw new RouseError("no_calendar", 'there is no calendar yet; it takes a watch of type "calendar"');
        return (await listEvents(app, calendars, range, MAX_RESULT - 500)).text;
      },
    };
    return { tools: { events } };
  },
});

const invalid = (cause: string): RouseError => new RouseError("invalid_input", cause);

function rangeOf(input: Input, zone: string): TimeRange {
  refuseOtherFields(input, Object.keys(FIELDS));
  const [first, last] = [input.from, input.to].map((value) => (isBlank(value) ? undefined : String(value).trim()));
  const from = first ? parseLocalTime(first, zone) : dayAround(zone, Date.now()).from;
  if (Number.isNaN(from)) throw invalid(`"from": ${FIELDS.from.description}`);
  const to = last ? endOf(last, from, zone) : dayAround(zone, from).to;
  if (Number.isNaN(to)) throw invalid(`"to": ${FIELDS.to.description}`);
  if (to <= from) throw invalid('"to" must be after "from"');
  if (to - from > (MAX_DAYS + 1) * DAY) throw invalid(`ask for at most ${MAX_DAYS} days at a time`);
  return { from, to };
}

function endOf(text: string, from: number, zone: string): number {
  const time = parseLocalTime(text, zone);
  if (Number.isNaN(time)) return from + parseDuration(text);
  return text.includes(":") ? time : dayAround(zone, time).to;
}
