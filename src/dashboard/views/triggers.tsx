import type { VNode } from "preact";
import type { ArrivalSummary } from "../../types/arrivals.ts";
import type { JobView } from "../../types/job.ts";
import type { SubjectStatus } from "../../types/status.ts";
import { callApi, jobPath } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { ArrivalCounts } from "../components/arrival-counts.tsx";
import { listeningTriggers } from "../components/arrival-rules.tsx";
import { Card, Empty, Failure, LinkButton } from "../components/basics.tsx";
import { SubjectRow } from "../components/subject-row.tsx";
import { TriggerRow } from "../components/trigger-row.tsx";
import { useResource } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { arrivalsLink, dialogLink, receiptLink } from "../place.ts";
import { useWatches } from "../watches.ts";
import { Arrivals } from "./arrivals.tsx";
import { FollowUps } from "./follow-ups.tsx";
import { Mutes } from "./mutes.tsx";

export const Triggers = (props: ViewProps): VNode =>
  props.place.trigger ? <Arrivals {...props} /> : <AllTriggers {...props} />;

function AllTriggers({ status }: ViewProps): VNode {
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
      <OtherTriggers subjects={status.triggers.filter(({ kind }) => kind !== "cron")} />
      {listeningTriggers(status).length > 0 && (
        <>
          <Mutes />
          <FollowUps />
        </>
      )}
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
      subject={{
        ...subject,
        detail: job ? `${job.reminder ? "Reminder: " : ""}${job.description} (${job.timezone})` : subject.detail,
      }}
      note={job?.message}
    >
      <ActionButton label="Run now" work={runNow} />
      <ActionButton label={enabled ? "Disable" : "Enable"} work={() => callApi("PATCH", path, { enabled: !enabled })} />
      {job && <LinkButton label={job.source === "config" ? "View" : "Edit"} to={dialogLink({ job: job.id })} />}
      {job?.reminder && job.source !== "config" && (
        <ActionButton
          label="Let it act"
          ask={`The agent will follow this as your own words:\n\n${job.message}`}
          work={() => callApi("PATCH", path, { reminder: false })}
        />
      )}
      {job && job.source !== "config" && (
        <ActionButton label="Remove" ask={`Remove the job ${subject.id}?`} work={() => callApi("DELETE", path)} />
      )}
    </SubjectRow>
  );
}

function OtherTriggers({ subjects }: { subjects: SubjectStatus[] }): VNode {
  const { data } = useResource<ArrivalSummary>("/arrivals/summary");
  const watchOf = useWatches(subjects);
  return (
    <Subjects
      title="Other triggers"
      subjects={subjects}
      aside={<LinkButton label="Add watch" to={dialogLink({ add: "watch" })} />}
    >
      {(subject) => {
        const trigger = `${subject.kind}:${subject.id}`;
        const counts = data?.triggers[trigger];
        const note = counts && (
          <>
            In 24 hours: <ArrivalCounts trigger={trigger} counts={counts} />
          </>
        );
        return (
          <TriggerRow key={trigger} subject={subject} watch={watchOf(subject)} note={note}>
            <LinkButton label="Arrivals" to={arrivalsLink(trigger)} />
          </TriggerRow>
        );
      }}
    </Subjects>
  );
}

const plainRow = (subject: SubjectStatus): VNode => (
  <SubjectRow key={`${subject.kind}:${subject.id}`} subject={subject} />
);

const Subjects = (props: {
  title: string;
  subjects: SubjectStatus[];
  aside?: VNode;
  children?: typeof plainRow;
}): VNode => (
  <Card title={props.title} aside={props.aside}>
    {props.subjects.length === 0 && (
      <Empty>
        None yet. They go in <code>openclaw.json</code>.
      </Empty>
    )}
    <ul class="rows">{props.subjects.map(props.children ?? plainRow)}</ul>
  </Card>
);
