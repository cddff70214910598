/** Cloudflare's plans, and "local" under `rouse serve`. */
export type Plan = "free" | "paid" | "local";

/** Reads `ROUSE_PLAN`. Any other word names a plan that is paid for. */
export function planOf(written?: string): Plan {
  const word = written?.toLowerCase() || "free";
  return word === "free" || word === "local" ? word : "paid";
}
