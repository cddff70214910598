import type { ArrivalView } from "../../types/arrivals.ts";
import type { FollowUpRule, FollowUpView } from "../../types/orders.ts";
import { scanArrivals } from "../arrivals/scan.ts";
import { seqAt } from "../arrivals/seq.ts";
import type { OrdersContext } from "./context.ts";
import { NOT_KEPT, testFollowUp } from "./match.ts";
import { storedCandidate } from "./preview.ts";

export const REFUSED = "a delivery to it was refused";
/** A preview in the same invocation may have made most of the calls that are allowed. */
const LIMITS = { page: 50, maxCalls: 100 };

/** Searches the record of arrivals, from `since` up to `until`. */
export async function lookBack(
  { app, table, triggers }: OrdersContext,
  { trigger: key, since, ...rule }: Pick<FollowUpView, "trigger" | "since"> & FollowUpRule,
  until?: number,
): Promise<{ isMet: boolean; doubt?: string }> {
  const trigger = triggers().find((each) => each.key === key);
  const found: { isMet: boolean; doubt?: string } = { isMet: false };
  if (!trigger) return found;
  const visit = (stored: ArrivalView): boolean => {
    const { matched, doubt } = testFollowUp(rule, storedCandidate(trigger, stored, app.config.timezone));
    found.doubt ??= stored.outcome === "refused" ? REFUSED : doubt;
    found.isMet = matched;
    return matched;
  };
  const start = Date.parse(since);
  const span = { trigger: key, since: start, cursor: until && seqAt(until) };
  const reached = await scanArrivals(app, table, span, visit, LIMITS);
  if (reached !== undefined) found.doubt ??= "too much had arrived to look through";
  if (table.hasCountedSince(key, start)) found.doubt ??= NOT_KEPT;
  return found;
}
