import type { App } from "../../types/app.ts";
import type { ArrivalQuery, ArrivalView } from "../../types/arrivals.ts";
import { withPayloads } from "./payloads.ts";
import type { ArrivalTable } from "./table.ts";

const PAGE = 200;
const MAX_ARRIVALS = 20_000;
/** One invocation may make 1,000 calls, and the last page must still fit. */
const MAX_CALLS = 550;
/** A session gives a larger payload only in a call of its own. */
const LISTED_BYTES = 65_536;

export type Span = Pick<ArrivalQuery, "trigger" | "since" | "cursor">;

/**
 * Hands stored arrivals with their payloads to `visit`, newest first, until that returns true. It holds one page at a
 * time. If it has to stop early, it gives the time that it reached.
 */
export async function scanArrivals(
  app: App,
  table: ArrivalTable,
  span: Span,
  visit: (arrival: ArrivalView) => boolean | undefined,
  { page: limit = PAGE, maxCalls = MAX_CALLS } = {},
): Promise<number | undefined> {
  let { cursor } = span;
  let [calls, count] = [0, 0];
  for (;;) {
    const { arrivals, nextCursor } = table.page({ ...span, cursor, limit, withPayloads: true });
    if ((await withPayloads(app, arrivals)).some(visit) || !nextCursor) return undefined;
    const large = arrivals.filter(({ context }) => Number(Object(context?.arrival).bytes) > LISTED_BYTES);
    calls += new Set(arrivals.flatMap(({ sessionId }) => sessionId ?? [])).size + large.length;
    count += arrivals.length;
    if (calls >= maxCalls || count >= MAX_ARRIVALS) return Date.parse(arrivals.at(-1)?.at ?? "");
    cursor = Number(nextCursor);
  }
}
