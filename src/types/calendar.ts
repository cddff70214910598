/** One occurrence of an event. An all-day one runs from midnight to midnight in the owner's zone. */
export interface CalendarEvent {
  /** It changes when the occurrence is moved. */
  id: string;
  title: string;
  start: number;
  end: number;
  location: string;
  description: string;
  allDay: boolean;
}

/** `to` is not part of it. */
export interface TimeRange {
  from: number;
  to: number;
}

/** An event that is left out. `title` and `detail` are outside text. */
export interface UnreadableEvent {
  title: string;
  cause: string;
  detail?: string;
}

/** What a calendar has in a range, earliest first. */
export interface Agenda {
  events: CalendarEvent[];
  unreadable: UnreadableEvent[];
  /** There were too many events, so those from this time on are missing. */
  cutAt?: number;
  /** Why the calendar could not be fetched. The events are then those that the last check saw. */
  error?: string;
}

export const overlaps = ({ start, end }: Pick<CalendarEvent, "start" | "end">, { from, to }: TimeRange): boolean =>
  start < to && (end > from || start >= from);
