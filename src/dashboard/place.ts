import type { StatusReport } from "../types/status.ts";

/** Where the reader is. It lives in the address's fragment, so that Back, reloads and links work. */
export interface Place {
  view?: string;
  /** Filters of a list. */
  session?: string;
  status?: string;
  name?: string;
  cursor?: string;
  /** The open receipt: a message's id and its session. */
  message?: string;
  in?: string;
}

export interface ViewProps {
  place: Place;
  status: StatusReport;
}

export const currentPlace = (): Place => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

/** A query string of the values that are set. */
export const query = (values: object): string =>
  new URLSearchParams(Object.entries(values).filter(([, value]) => value)).toString();

export const linkTo = (place: Place): string => `#${query(place)}`;

export const receiptLink = (session: string, message: string): string =>
  linkTo({ ...currentPlace(), in: session, message });

export function goTo(place: Place): void {
  location.hash = linkTo(place);
}
