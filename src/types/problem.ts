import type { FailureKind, RouseError } from "../lib/errors.ts";

/** Something that does not work at present. */
export interface Problem {
  /** `agent:<id>`, `channel:<id>`, `node:<name>` or a trigger, such as `gmail:<id>`. */
  subject: string;
  /** `dead` is a message that was given up. */
  kind: Exclude<FailureKind, "failed" | "refused"> | "dead";
  code: string;
  cause: string;
  /** The command or step that fixes it. */
  fix?: string;
  /** The trigger of the message that ran into it. */
  trigger?: string;
  /** The event triggers that led to it. */
  chain?: string[];
  /** The owner is told in the chat where they wrote, so it needs no alert. */
  isTold?: boolean;
}

/** For work that is retried indefinitely, such as a poll. Any failure except a setup error counts as an outage. */
export const lastingProblem = (subject: string, { code, message, details }: RouseError): Problem => ({
  subject,
  kind: details.kind === "setup" ? "setup" : "unavailable",
  code,
  cause: message,
  fix: details.fix,
});
