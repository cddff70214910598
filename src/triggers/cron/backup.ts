import type { Row } from "../../durable/backup.ts";

/** An imported job replaces the target's, unless it is the same job and the target has run it since. */
export function replacesJob(given: Row, known: Row): boolean {
  const isSame = ["spec", "timing", "enabled"].every((column) => given[column] === known[column]);
  const hasRunSince = known.last_message && Number(known.next_run ?? Infinity) > Number(given.next_run ?? Infinity);
  return !(isSame && hasRunSince);
}
