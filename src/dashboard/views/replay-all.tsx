import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { ArrivalView } from "../../types/arrivals.ts";
import { allOf, replay } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { counted } from "../format.ts";
import { query } from "../place.ts";

/** Gets back what a filter dropped, oldest first. None makes a second message, so it can be stopped and run again. */
export function ReplayAll({ trigger }: { trigger: string }): VNode {
  const [progress, setProgress] = useState("After mending the filter, replay what it dropped.");
  /** Only the latest run continues, and it stops when the user leaves. */
  const latest = useRef(0);
  useEffect(() => () => void latest.current++, []);

  async function replayAll(force: boolean): Promise<void> {
    const all = await allOf<ArrivalView>(`/arrivals?${query({ trigger, outcome: "filtered" })}`, "arrivals");
    const kept = all.filter(({ payloadOmitted, replayedAs }) => !payloadOmitted && !replayedAs).reverse();
    const lost = all.reduce((sum, { payloadOmitted, count = 1 }) => sum + (payloadOmitted ? count : 0), 0);
    const how = force
      ? "past the filter? Each wakes the agent."
      : "by today's filter? Each that passes wakes the agent.";
    const none = lost ? `Nothing is left to replay; ${lost} not kept.` : "All have been replayed.";
    if (kept.length === 0) return setProgress(none);
    if (!confirm(`Replay ${counted(kept.length, "filtered arrival")} ${how}`)) return;

    const run = ++latest.current;
    const tally = { accepted: 0, duplicate: 0, filtered: 0 };
    for (const { id } of kept) {
      if (run !== latest.current) return;
      tally[(await replay(id, { force, once: true })).status]++;
      const parts = [
        `Replayed ${tally.accepted} of ${kept.length}`,
        tally.filtered && `${tally.filtered} still filtered`,
        tally.duplicate && `${tally.duplicate} had a message already`,
        lost && `${lost} more not kept`,
      ];
      setProgress(`${parts.filter(Boolean).join("; ")}.`);
    }
  }

  return (
    <div class="actions filters">
      <p class="grow" role="status">
        {progress}
      </p>
      <ActionButton label="Replay all" work={() => replayAll(false)} />
      <ActionButton label="Replay all past the filter" work={() => replayAll(true)} />
    </div>
  );
}
