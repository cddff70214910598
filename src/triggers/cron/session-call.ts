import type { Revision } from "../../types/objects.ts";

/** Tells a session with waiting runs that their job has changed. With no revision, makes it report to the bus. */
export interface SessionCall {
  session: string;
  revision?: Revision;
}

/** With a prefix, since a session may have the name of one of the scheduler's own lanes. */
export const laneOf = (session: string): string => `session:${session}`;
