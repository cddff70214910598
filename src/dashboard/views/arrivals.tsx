import type { VNode } from "preact";
import type { ArrivalPage, ArrivalSummary, ArrivalView } from "../../types/arrivals.ts";
import { OUTCOMES } from "../../types/arrivals.ts";
import { firstFilled } from "../api.ts";
import { Badge, Card, Empty, Loaded, When, withCode } from "../components/basics.tsx";
import { Pager } from "../components/pager.tsx";
import { SearchField } from "../components/search-field.tsx";
import { TriggerRow } from "../components/trigger-row.tsx";
import { useResource, useTyped } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { dialogLink, goTo, query } from "../place.ts";
import { useWatches } from "../watches.ts";
import { ReplayAll } from "./replay-all.tsx";

/** One trigger, and what it has heard. */
export function Arrivals({ place, status }: ViewProps): VNode {
  const { view, trigger = "", outcome, q, cursor } = place;
  const subject = status.triggers.find(({ kind, id }) => `${kind}:${id}` === trigger);
  const watchOf = useWatches(subject ? [subject] : []);
  const [typed, setTyped] = useTyped(q);
  // Finding a quiet trigger's arrivals reads all the others', so the list follows only this trigger's counts.
  const summary = useResource<ArrivalSummary>("/arrivals/summary");
  const path = `/arrivals?${query({ trigger, outcome, q, limit: 25 })}`;
  const page = useResource<ArrivalPage>(`${path} ${cursor}`, {
    isCostly: true,
    news: cursor || q ? undefined : JSON.stringify(summary.data?.triggers[trigger]),
    read: () => firstFilled<ArrivalPage>(path, ({ arrivals }) => arrivals, cursor),
  });
  return (
    <>
      {subject ? (
        <ul class="card">
          <TriggerRow subject={subject} watch={watchOf(subject)} />
        </ul>
      ) : (
        <p class="note warn">{trigger} is not in the config.</p>
      )}
      <Card title="Arrivals">
        <div class="actions filters">
          <SearchField
            shown={q}
            typed={typed}
            placeholder="Search titles and reasons"
            onType={setTyped}
            onSearch={(q) => goTo({ view, trigger, outcome, q })}
          />
          <select
            aria-label="Outcome"
            value={outcome ?? ""}
            onChange={(event) => goTo({ view, trigger, outcome: event.currentTarget.value, q: typed.trim() })}
          >
            <option value="">Any outcome</option>
            {OUTCOMES.map((name) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        </div>
        {subject && !typed.trim() && outcome === "filtered" && page.data?.arrivals[0] && (
          <ReplayAll key={trigger} trigger={trigger} />
        )}
        <Loaded from={{ ...page, error: page.error ?? summary.error }}>
          {({ arrivals, nextCursor }) => (
            <>
              {arrivals.length === 0 && !nextCursor && (
                <Empty>
                  {q
                    ? "No arrival matches."
                    : outcome
                      ? `Nothing ${outcome} is on record.`
                      : "Nothing has arrived yet."}
                </Empty>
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
  const { id, at, event, title, outcome, reason, count, sessionId, replayedAs } = arrival;
  const what = count ? `At least ${count.toLocaleString()}, only counted` : (title ?? event) || "An arrival";
  return (
    <li>
      <a class="row message" href={dialogLink({ arrival: id })}>
        <Badge state={outcome} />
        <div class="grow">
          <p class="line">{replayedAs ? `Replayed: ${what}` : what}</p>
          <p class="line small">
            {title && event && `${event} · `}
            {reason ? withCode(reason) : sessionId && `to the session ${sessionId}`}
          </p>
        </div>
        <When time={at} />
      </a>
    </li>
  );
}
