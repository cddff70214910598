import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import type { ArrivalPage, ArrivalView } from "../../types/arrivals.ts";
import { OUTCOMES } from "../../types/arrivals.ts";
import { Badge, Card, Empty, Loaded, When, withCode } from "../components/basics.tsx";
import { Pager } from "../components/pager.tsx";
import { TriggerRow } from "../components/trigger-row.tsx";
import { useResource } from "../hooks.ts";
import { LiveContext } from "../live.ts";
import type { ViewProps } from "../place.ts";
import { dialogLink, goTo, query } from "../place.ts";
import { ReplayAll } from "./replay-all.tsx";

/** One trigger, and what it has heard. */
export function Arrivals({ place, status }: ViewProps): VNode {
  const { view, trigger = "", outcome, cursor } = place;
  const { refresh } = useContext(LiveContext);
  const subject = status.triggers.find(({ kind, id }) => `${kind}:${id}` === trigger);
  // Finding a quiet trigger's arrivals reads all the others', so the list follows only this trigger's news.
  const page = useResource<ArrivalPage>(`/arrivals?${query({ trigger, outcome, cursor, limit: 25 })}`, {
    isCostly: true,
    news: !outcome && !cursor ? `${subject?.state} ${subject?.last?.at}` : undefined,
  });
  const controls = (
    <>
      <select
        aria-label="Outcome"
        value={outcome ?? ""}
        onChange={(event) => goTo({ view, trigger, outcome: event.currentTarget.value })}
      >
        <option value="">Any outcome</option>
        {OUTCOMES.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {/* What is turned away does not reach the live stream. */}
      <button type="button" onClick={refresh}>
        Refresh
      </button>
    </>
  );
  return (
    <>
      {subject ? (
        <ul class="card">
          <TriggerRow subject={subject} />
        </ul>
      ) : (
        <p class="note warn">{trigger} is not in the config.</p>
      )}
      <Card title="Arrivals" aside={controls}>
        {subject && outcome === "filtered" && page.data?.arrivals[0] && <ReplayAll key={trigger} trigger={trigger} />}
        <Loaded from={page}>
          {({ arrivals, nextCursor }) => (
            <>
              {arrivals.length === 0 && !nextCursor && (
                <Empty>{outcome ? `Nothing ${outcome} is on record.` : "Nothing has arrived yet."}</Empty>
              )}
              <ul class="rows">
                {arrivals.map((arrival) => (
                  <ArrivalRow key={arrival.id} arrival={arrival} />
                ))}
              </ul>
              <Pager place={place} next={nextCursor} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}

function ArrivalRow({ arrival }: { arrival: ArrivalView }): VNode {
  const { id, at, event, outcome, reason, count, sessionId, replayedAs } = arrival;
  const what = count ? `At least ${count.toLocaleString()}, only counted` : event || "An arrival";
  return (
    <li>
      <a class="row message" href={dialogLink({ arrival: id })}>
        <Badge state={outcome} />
        <div class="grow">
          <p class="line">{replayedAs ? `Replayed: ${what}` : what}</p>
          <p class="line small">{reason ? withCode(reason) : sessionId && `to the session ${sessionId}`}</p>
        </div>
        <When time={at} />
      </a>
    </li>
  );
}
