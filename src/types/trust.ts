/** How far the notes and jobs of a turn are trusted. `skills/trust.ts` has the rule. */
export type Trust = "clean" | "onceApproved" | "untrusted";

/** The turn that makes, changes or removes a note or a job. */
export interface Editor {
  trigger: string;
  trust: Trust;
}
