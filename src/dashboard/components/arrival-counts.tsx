import type { VNode } from "preact";
import type { ArrivalSummary } from "../../types/arrivals.ts";
import { OUTCOMES } from "../../types/arrivals.ts";
import { arrivalsLink } from "../place.ts";

type Counts = ArrivalSummary["triggers"][string];

/** A trigger's arrivals of the last day. Each count leads to them. */
export const ArrivalCounts = ({ trigger, counts }: { trigger: string; counts: Counts }): VNode => (
  <span class="counts small">
    {OUTCOMES.filter((outcome) => counts[outcome]).map((outcome) => (
      <a key={outcome} href={arrivalsLink(trigger, outcome)} class={outcome === "refused" ? "bad" : undefined}>
        {counts[outcome].toLocaleString()} {outcome}
      </a>
    ))}
  </span>
);
