import type { VNode } from "preact";
import type { UsageKey, UsageRow } from "../../types/usage.ts";
import { dollars } from "../../types/usage.ts";
import { Card, Empty, Loaded } from "../components/basics.tsx";
import { counted } from "../format.ts";
import { type Resource, useResource } from "../hooks.ts";
import { goTo, query, type ViewProps } from "../place.ts";

const PERIODS = { "1d": "Today", "7d": "Last 7 days", "30d": "Last 30 days", "365d": "Last 365 days" };

type Usage = Resource<{ usage: UsageRow[] }>;

const sumOf = (rows: UsageRow[], name: Exclude<keyof UsageRow, "key">): number =>
  rows.reduce((sum, row) => sum + (row[name] ?? 0), 0);

const useUsage = (by: UsageKey, since: string): Usage => useResource(`/usage?${query({ by, since })}`);

export function Cost({ place: { view, since = "7d" } }: ViewProps): VNode {
  const [triggers, agents, days] = [useUsage("trigger", since), useUsage("agent", since), useUsage("day", since)];
  const period = (
    <select aria-label="Period" value={since} onChange={(event) => goTo({ view, since: event.currentTarget.value })}>
      {Object.entries(PERIODS).map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
  return (
    <>
      <Card title="Cost" aside={period}>
        <Loaded from={agents}>{({ usage }) => <Total agents={usage} />}</Loaded>
      </Card>
      {Boolean(agents.data?.usage.length) && (
        <div class="breakdowns">
          <Breakdown by="trigger" from={triggers} />
          <Breakdown by="agent" from={agents} />
          <Breakdown by="day" from={days} />
        </div>
      )}
    </>
  );
}

function Total({ agents }: { agents: UsageRow[] }): VNode {
  if (agents.length === 0) return <Empty>No agent was called in this time.</Empty>;
  const unpriced = agents.filter(({ unpricedTurns }) => unpricedTurns > 0);
  const isKnown = agents.some(({ costUsd }) => costUsd !== null);
  return (
    <>
      <p class="total">
        <b>{isKnown ? dollars(sumOf(agents, "costUsd")) : "unknown"}</b>{" "}
        <span class="small">
          {counted(sumOf(agents, "turns"), "turn")} · {counted(sumOf(agents, "tokens"), "token")}
        </span>
      </p>
      {unpriced.length > 0 && (
        <p class="note warn">
          This leaves out {counted(sumOf(unpriced, "unpricedTurns"), "unpriced turn")} by{" "}
          {unpriced.map(({ key }) => key).join(", ")}. To count future turns, give the agent a <code>price</code>.
        </p>
      )}
    </>
  );
}

const Breakdown = ({ by, from }: { by: UsageKey; from: Usage }): VNode => (
  <Card title={`By ${by}`}>
    <Loaded from={from}>
      {({ usage }) => {
        const most = Math.max(...usage.map(({ costUsd }) => costUsd ?? 0));
        return (
          <ul class="meters">
            {(by === "day" ? usage.toReversed() : usage).map(({ key, costUsd, turns, tokens, unpricedTurns }) => (
              <li key={key}>
                <span>{by === "trigger" && key === "owner" ? "Your messages" : key}</span>
                <b>{costUsd === null ? "unknown" : dollars(costUsd)}</b>
                <progress value={costUsd ? costUsd / most : 0} aria-hidden="true" />
                <span class="small">
                  {counted(turns, "turn")} · {counted(tokens, "token")}
                  {unpricedTurns > 0 && <span class="warn"> · {unpricedTurns.toLocaleString()} unpriced</span>}
                </span>
              </li>
            ))}
          </ul>
        );
      }}
    </Loaded>
  </Card>
);
