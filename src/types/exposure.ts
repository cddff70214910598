/**
 * How a turn has met outside text. With "message", a stranger's words were among what it was asked or shown as the
 * conversation. With "context", they reached it only on the side, as in a tool's result.
 */
export type Exposure = "context" | "message";

export const greatest = (...exposures: (Exposure | undefined)[]): Exposure | undefined =>
  exposures.includes("message") ? "message" : exposures.find(Boolean);
