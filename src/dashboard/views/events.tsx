import type { VNode } from "preact";
import type { BusEvent } from "../../types/event.ts";
import type { Stats } from "../../types/status.ts";
import { Card, Empty, Loaded, When } from "../components/basics.tsx";
import { Pager } from "../components/pager.tsx";
import { counted } from "../format.ts";
import { useResource } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { linkTo, query } from "../place.ts";

export function Events({ place }: ViewProps): VNode {
  const { view, name, cursor } = place;
  const stats = useResource<Stats>("/stats");
  const page = useResource<{ events: BusEvent[]; nextCursor: string | null }>(
    `/events?${query({ name, cursor, limit: 25 })}`,
  );
  return (
    <div class="columns events">
      <Card title={name ?? "Events"} aside={name && <a href={linkTo({ view })}>See all</a>}>
        <Loaded from={page}>
          {({ events, nextCursor }) => (
            <>
              {events.length === 0 && <Empty>No events yet.</Empty>}
              <ul class="rows">
                {events.map((event) => (
                  <EventRow key={event.id} event={event} />
                ))}
              </ul>
              <Pager place={place} next={nextCursor} />
            </>
          )}
        </Loaded>
      </Card>
      <Card title="Totals">
        <Loaded from={stats}>
          {({ events }) => (
            <ul class="rows">
              {Object.entries(events)
                .sort(([a], [b]) => a.localeCompare(b))
                .map(([name, { times, count }]) => (
                  <li key={name}>
                    <a class="row" href={linkTo({ view, name })}>
                      <div class="grow">
                        <p>{name}</p>
                        <p class="small">
                          {counted(times, "time")}
                          {count > 0 && ` · count ${count.toLocaleString()}`}
                        </p>
                      </div>
                    </a>
                  </li>
                ))}
            </ul>
          )}
        </Loaded>
      </Card>
    </div>
  );
}

const EventRow = ({ event: { name, data, timestamp } }: { event: BusEvent }): VNode => (
  <li>
    <details>
      <summary class="row">
        <div class="grow">
          <p class="line">{name}</p>
          <p class="line small">{String(data.trigger ?? data.subject ?? JSON.stringify(data))}</p>
        </div>
        <When time={timestamp} />
      </summary>
      <pre>{JSON.stringify(data, null, 2)}</pre>
    </details>
  </li>
);
