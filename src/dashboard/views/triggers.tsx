import type { VNode } from "preact";
import type { JobView } from "../../types/job.ts";
import type { SubjectStatus } from "../../types/status.ts";
import { callApi, jobPath } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Card, Empty, Failure } from "../components/basics.tsx";
import { SubjectRow } from "../components/subject-row.tsx";
import { counted } from "../format.ts";
import { useResource } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { dialogLink, receiptLink } from "../place.ts";

export function Triggers({ status }: ViewProps): VNode {
  const { data, error } = useResource<{ jobs: JobView[] }>("/cron");
  const scheduled = status.triggers.filter(({ kind }) => kind === "cron");
  const addButton = (
    <button type="button" class="primary" onClick={() => location.assign(dialogLink({ add: "job" }))}>
      Add job
    </button>
  );
  return (
    <>
      <Card title="Jobs" aside={addButton}>
        <Failure error={error} />
        {scheduled.length === 0 && <Empty>No jobs yet. A job sends your agent a message on a schedule.</Empty>}
        <ul class="rows">
          {scheduled.map((subject) => (
            <JobRow key={subject.id} subject={subject} job={data?.jobs.find(({ id }) => id === subject.id)} />
          ))}
        </ul>
      </Card>
      <Subjects title="Other triggers" subjects={status.triggers.filter(({ kind }) => kind !== "cron")} />
      <Subjects title="Agents, skills and nodes" subjects={[...status.agents, ...status.skills, ...status.nodes]} />
      <Subjects title="Channels" subjects={status.channels} />
    </>
  );
}

function JobRow({ subject, job }: { subject: SubjectStatus; job?: JobView }): VNode {
  const path = jobPath(subject.id);
  const enabled = subject.state !== "disabled";

  async function runNow(): Promise<void> {
    const { id, sessionId } = await callApi<{ id: string; sessionId: string }>("POST", `${path}/trigger`);
    location.hash = receiptLink(sessionId, id);
  }

  return (
    <SubjectRow
      subject={{ ...subject, detail: job ? `${job.description} (${job.timezone})` : subject.detail }}
      note={job?.message}
    >
      <ActionButton label="Run now" work={runNow} />
      <ActionButton label={enabled ? "Disable" : "Enable"} work={() => callApi("PATCH", path, { enabled: !enabled })} />
      {job && (
        <button type="button" onClick={() => location.assign(dialogLink({ job: job.id }))}>
          {job.source === "config" ? "View" : "Edit"}
        </button>
      )}
      {job && job.source !== "config" && (
        <ActionButton label="Remove" ask={`Remove the job ${subject.id}?`} work={() => callApi("DELETE", path)} />
      )}
    </SubjectRow>
  );
}

const Subjects = ({ title, subjects }: { title: string; subjects: SubjectStatus[] }): VNode => (
  <Card title={title}>
    {subjects.length === 0 && (
      <Empty>
        None yet. They go in <code>openclaw.json</code>.
      </Empty>
    )}
    <ul class="rows">
      {subjects.map((subject) => (
        <SubjectRow key={`${subject.kind}:${subject.id}`} subject={subject}>
          {subject.kind === "watch" && <CheckNow id={subject.id} />}
        </SubjectRow>
      ))}
    </ul>
  </Card>
);

function CheckNow({ id }: { id: string }): VNode {
  async function check(): Promise<string> {
    const { found } = await callApi<{ found: number }>("POST", `/watches/${encodeURIComponent(id)}/check`);
    return found ? `Found ${counted(found, "new item")}.` : "Nothing new.";
  }
  return <ActionButton label="Check now" work={check} />;
}
