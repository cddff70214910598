import type { VNode } from "preact";
import type { ArrivalSummary } from "../../types/arrivals.ts";
import { ArrivalCounts } from "../components/arrival-counts.tsx";
import { Card, Failure, withCode } from "../components/basics.tsx";
import { useResource } from "../hooks.ts";
import { linkTo } from "../place.ts";

const SHOWN = 5;

/** The last day's arrivals by trigger. The triggers that rejected the most come first. */
export function RecentArrivals(): VNode {
  const { data, error } = useResource<ArrivalSummary>("/arrivals/summary");
  const triggers = Object.entries(data?.triggers ?? {}).sort(
    ([, a], [, b]) => b.refused - a.refused || b.filtered - a.filtered || b.accepted - a.accepted,
  );
  if (triggers.length === 0) return <Failure error={error} />;
  const more = triggers.length > SHOWN && <a href={linkTo({ view: "triggers" })}>See all</a>;
  return (
    <Card title="Arrivals in 24 hours" aside={more}>
      <ul class="rows">
        {triggers.slice(0, SHOWN).map(([trigger, counts]) => (
          <li key={trigger} class="row heard">
            <div class="grow">
              <h3>{trigger}</h3>
              {counts.lastReason && <p class="small">Last turned away: {withCode(counts.lastReason)}</p>}
            </div>
            <ArrivalCounts trigger={trigger} counts={counts} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
