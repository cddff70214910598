import type { VNode } from "preact";
import type { MessagePage, MessageSummary } from "../../types/message.ts";
import type { Stats, StatusReport } from "../../types/status.ts";
import { ActivityChart, lastDays, messagesIn } from "../components/activity-chart.tsx";
import { Card, Empty, Loaded, When } from "../components/basics.tsx";
import { MessageList } from "../components/message-list.tsx";
import { absolute, cents } from "../format.ts";
import { useResource } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { linkTo } from "../place.ts";
import { Health } from "./health.tsx";
import { RecentArrivals } from "./recent-arrivals.tsx";

const LATEST = 6;
const MILLIONS = { notation: "compact", maximumFractionDigits: 1 } as const;
const NEARLY_SPENT = 0.8;

export function Overview({ status }: ViewProps): VNode {
  const stats = useResource<Stats>("/stats");
  const latest = useResource<MessagePage<MessageSummary>>(`/messages?brief=true&limit=${LATEST}`);
  return (
    <>
      {status.triggers.length === 0 && <FirstSteps />}
      <Health status={status} />
      <Totals stats={stats.data} timezone={status.timezone} />
      <RecentArrivals />
      <div class="columns">
        <Card title="Messages per day">
          <Loaded from={stats}>{(stats) => <ActivityChart stats={stats} timezone={status.timezone} />}</Loaded>
        </Card>
        <NextRuns status={status} />
        <Card title="Latest messages" aside={<a href={linkTo({ view: "messages" })}>See all</a>}>
          <Loaded from={latest}>
            {({ messages }) =>
              messages.length > 0 ? (
                <MessageList messages={messages.slice(0, LATEST)} />
              ) : (
                <Empty>No messages yet.</Empty>
              )
            }
          </Loaded>
        </Card>
        {status.quotas.length > 0 && <Quotas status={status} />}
      </div>
    </>
  );
}

const FirstSteps = (): VNode => (
  <Card title="First steps">
    <ol class="steps">
      <li>
        <a href={linkTo({ view: "chat" })}>Send a message</a> to see your agent answer.
      </li>
      <li>
        <a href={linkTo({ view: "triggers", add: "job" })}>Add a job</a> that wakes it on a schedule.
      </li>
      <li>
        Put webhooks, Gmail, watches, agents and channels in <code>openclaw.json</code>, and test the file with{" "}
        <code>rouse check</code>.
      </li>
    </ol>
  </Card>
);

function Totals({ stats, timezone }: { stats?: Stats; timezone: string }): VNode {
  const today = stats && lastDays(stats, timezone).at(-1);
  const unpriced = today?.unpricedTurns;
  const totals = {
    "Messages today": messagesIn(today),
    Unfinished: today?.unfinished,
    "Dead today": today?.dead,
    "Tokens today": today?.tokens,
    "Spent today": today?.costUsd === undefined && (today?.tokens || unpriced) ? "unknown" : cents(today?.costUsd ?? 0),
    "Mails archived": stats?.events["skill:gmail:archive_completed"]?.count,
  };
  return (
    <dl class="totals">
      {Object.entries(totals).map(([name, total = 0]) => (
        <div key={name} class="card">
          <dt class="small">{name}</dt>
          <dd>{stats ? total.toLocaleString(undefined, Number(total) >= 1e6 ? MILLIONS : {}) : "–"}</dd>
          {name === "Spent today" && unpriced && (
            <dd class="small">
              <a href={linkTo({ view: "cost", since: "1d" })}>+{unpriced.toLocaleString()} unpriced</a>
            </dd>
          )}
        </div>
      ))}
    </dl>
  );
}

function NextRuns({ status }: { status: StatusReport }): VNode {
  const runs = status.triggers
    .flatMap(({ kind, id, name = id, nextRun }) => (nextRun ? [{ id: `${kind}:${id}`, name, nextRun }] : []))
    .sort((a, b) => a.nextRun.localeCompare(b.nextRun));
  return (
    <Card title="Runs next">
      {runs.length === 0 && <Empty>Nothing is scheduled.</Empty>}
      <ul class="rows">
        {runs.slice(0, 3).map(({ id, name, nextRun }) => (
          <li key={id} class="row">
            <div class="grow">
              <p class="line">{name}</p>
              <p class="small">{absolute(nextRun)}</p>
            </div>
            <When time={nextRun} />
          </li>
        ))}
      </ul>
    </Card>
  );
}

const Quotas = ({ status }: { status: StatusReport }): VNode => (
  <Card title="Free quotas today" aside={<span class="small">estimated</span>}>
    <ul class="meters">
      {status.quotas.map(({ name, used, limit, share }) => (
        <li key={name} class={share >= NEARLY_SPENT ? "bad" : ""}>
          <span>{name}</span>
          <b>{share > 0 && share < 0.01 ? "<1" : Math.round(share * 100)}%</b>
          <progress value={share} aria-label={name} />
          <span class="small">
            {used.toLocaleString()} of {limit.toLocaleString()}
          </span>
        </li>
      ))}
    </ul>
  </Card>
);
