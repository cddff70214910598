/**
 * How a turn has met outside text, from the least direct to the most.
 * - "context": on the side, as in a tool's result, or by way of replies to replies.
 * - "history": its history has a turn that was shown a stranger's words.
 * - "message": it was itself shown them, as what it was asked, a quoted post, a file or a search result.
 */
const EXPOSURES = ["context", "history", "message"] as const;
export type Exposure = (typeof EXPOSURES)[number];

export const greatest = (...exposures: (Exposure | undefined)[]): Exposure | undefined =>
  EXPOSURES.findLast((exposure) => exposures.includes(exposure));

/** The runs of a job that such a turn makes only remind the owner of it. */
export const fencesJobs = (exposure?: Exposure): boolean => exposure === "history" || exposure === "message";
