import type { Revision } from "../../types/objects.ts";

/** Tells a session, where a job's runs may still wait, what has become of the job. With no revision, has it report to the bus. */
export interface SessionCall {
  session: string;
  revision?: Revision;
}

/** With a prefix, since a session may have the name of one of the scheduler's own lanes. */
export const laneOf = (session: string): string => `session:${session}`;
