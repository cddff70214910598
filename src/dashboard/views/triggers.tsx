import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { JobView } from "../../triggers/cron/job.ts";
import type { Part } from "../../types/status.ts";
import { api, jobPath } from "../api.ts";
import { ActionButton, Card, Empty, Failure } from "../components/basics.tsx";
import { PartRow } from "../components/subject-row.tsx";
import { useResource } from "../hooks.ts";
import { receiptLink } from "../place.ts";
import type { ViewProps } from "../shell.tsx";
import { JobForm } from "./job-form.tsx";

export function Triggers({ status }: ViewProps): VNode {
  const { data, error } = useResource<{ jobs: JobView[] }>("/cron");
  const [adding, setAdding] = useState(false);
  const scheduled = status.triggers.filter(({ kind }) => kind === "cron");
  const addButton = (
    <button type="button" class="primary" onClick={() => setAdding(true)}>
      Add job
    </button>
  );
  return (
    <>
      <Card title="Jobs" aside={addButton}>
        <Failure error={error} />
        {scheduled.length === 0 && <Empty>No jobs yet. A job sends your agent a message on a schedule.</Empty>}
        <ul class="rows">
          {scheduled.map((part) => (
            <JobRow key={part.id} part={part} job={data?.jobs.find(({ id }) => id === part.id)} />
          ))}
        </ul>
      </Card>
      <Parts title="Webhooks, Gmail and events" parts={status.triggers.filter(({ kind }) => kind !== "cron")} />
      <Parts title="Agents, skills and nodes" parts={[...status.agents, ...status.skills, ...status.nodes]} />
      <Parts title="Channels" parts={status.channels} />
      {adding && <JobForm status={status} onClose={() => setAdding(false)} />}
    </>
  );
}

function JobRow({ part, job }: { part: Part; job?: JobView }): VNode {
  const path = jobPath(part.id);
  const enabled = part.state !== "disabled";

  async function runNow(): Promise<void> {
    const { id, sessionId } = await api<{ id: string; sessionId: string }>("POST", `${path}/trigger`);
    location.hash = receiptLink(sessionId, id);
  }

  return (
    <PartRow part={{ ...part, detail: job ? `${job.description} (${job.timezone})` : part.detail }}>
      <ActionButton label="Run now" work={runNow} />
      <ActionButton label={enabled ? "Disable" : "Enable"} work={() => api("PATCH", path, { enabled: !enabled })} />
      {job && job.source !== "config" && (
        <ActionButton label="Remove" ask={`Remove the job ${part.id}?`} work={() => api("DELETE", path)} />
      )}
    </PartRow>
  );
}

const Parts = ({ title, parts }: { title: string; parts: Part[] }): VNode => (
  <Card title={title}>
    {parts.length === 0 && (
      <Empty>
        None yet. They go in <code>openclaw.json</code>.
      </Empty>
    )}
    <ul class="rows">
      {parts.map((part) => (
        <PartRow key={`${part.kind}:${part.id}`} part={part} />
      ))}
    </ul>
  </Card>
);
