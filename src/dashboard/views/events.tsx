import type { VNode } from "preact";
import { clip } from "../../lib/text.ts";
import type { BusEvent } from "../../types/event.ts";
import type { Stats } from "../../types/status.ts";
import { Badge, Card, Empty, Loaded, Payload, When } from "../components/basics.tsx";
import { Pager } from "../components/pager.tsx";
import { counted } from "../format.ts";
import { useResource } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { linkTo, query } from "../place.ts";

const PREVIEW = 300;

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
              {events.length === 0 && !nextCursor && (
                <Empty>{name ? "No event of this name is on record." : "No events yet."}</Empty>
              )}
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
                        <p class={toneOf(name)}>{name}</p>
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

function toneOf(name: string): string {
  if (/^problem:opened$|[:._-](dead|failed|error)$/.test(name)) return "bad";
  return name === "node:disconnected" ? "warn" : "";
}

/** Anyone's events may use these keys, for values of any shape. */
function gistOf(data: BusEvent["data"]): string {
  const [who, why] = [data.trigger ?? data.subject ?? data.node, data.error ?? data.cause ?? data.text];
  if (typeof who !== "string") return JSON.stringify(data);
  return typeof why === "string" ? `${who} · ${why}` : who;
}

const EventRow = ({ event: { name, data, timestamp } }: { event: BusEvent }): VNode => (
  <li>
    <details>
      <summary class="row">
        <div class="grow">
          <p class="line">
            {name} {toneOf(name) === "bad" && <Badge state="failed" />}
          </p>
          <p class={`line small ${toneOf(name)}`}>{clip(gistOf(data), PREVIEW)}</p>
        </div>
        <When time={timestamp} />
      </summary>
      <Payload value={data} />
    </details>
  </li>
);
