import type { StatusReport } from "../types/status.ts";

/** The dialog that is open over a view. */
interface Over {
  /** A receipt: a message's id and its session. */
  message?: string;
  in?: string;
  arrival?: string;
  job?: string;
  add?: string;
  approvals?: string;
  notes?: string;
}

/** Where the reader is. It lives in the address's fragment, so that Back, reloads and links work. */
export interface Place extends Over {
  view?: string;
  /** Filters of a list. */
  session?: string;
  status?: string;
  q?: string;
  name?: string;
  trigger?: string;
  outcome?: string;
  since?: string;
  cursor?: string;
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

const under = ({ message, in: session, arrival, job, add, approvals, notes, ...rest }: Place): Place => rest;

export const hasDialog = (place: Place): boolean => linkTo(place) !== linkTo(under(place));

export const dialogLink = (over: Over): string => linkTo({ ...under(currentPlace()), ...over });

export const receiptLink = (session: string, message: string): string => dialogLink({ in: session, message });

export const arrivalsLink = (trigger: string, outcome?: string): string =>
  linkTo({ view: "triggers", trigger, outcome });

export function goTo(place: Place): void {
  location.hash = linkTo(place);
}

let last: { view: string; depth?: number } | undefined;

/** Marks each entry of the history with how many steps back its bare view lies, if it lies there at all. */
export function noteMove(): void {
  const place = currentPlace();
  const view = linkTo(under(place));
  const above = last?.view === view && last.depth !== undefined ? last.depth + 1 : undefined;
  if (!history.state) history.replaceState({ depth: hasDialog(place) ? above : 0 }, "");
  last = { view, depth: history.state.depth };
}

/** Closing steps back, so that Back does not open the dialog again. */
export function closeDialog(): void {
  if (last?.depth) history.go(-last.depth);
  else location.replace(linkTo(under(currentPlace())));
}
