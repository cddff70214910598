import type { VNode } from "preact";
import type { JobView } from "../../types/job.ts";
import type { StatusReport } from "../../types/status.ts";
import { Empty, Facts, Loaded } from "../components/basics.tsx";
import { Dialog } from "../components/dialog.tsx";
import { channelNames, inZone } from "../format.ts";
import { useResource } from "../hooks.ts";
import { JobForm } from "./job-form.tsx";

export const NewJob = ({ status }: { status: StatusReport }): VNode => (
  <Dialog title="New job">
    <JobForm status={status} />
  </Dialog>
);

/** A job to edit, or to read if it is in the file. */
export function Job({ id, status }: { id: string; status: StatusReport }): VNode {
  const all = useResource<{ jobs: JobView[] }>("/cron");
  return (
    <Dialog title={`Job ${id}`}>
      <Loaded from={all}>
        {({ jobs }) => {
          const job = jobs.find((job) => job.id === id);
          if (!job) return <Empty>There is no such job.</Empty>;
          return job.source === "config" ? <FileJob job={job} /> : <JobForm key={id} status={status} job={job} />;
        }}
      </Loaded>
    </Dialog>
  );
}

function FileJob({ job }: { job: JobView }): VNode {
  const { schedule, at, description, timezone, nextRun, agent, sessionId, replyTo, message } = job;
  const facts = {
    Schedule: <code>{schedule ?? at}</code>,
    Runs: `${description} (${timezone})`,
    Next: nextRun && inZone(nextRun, timezone),
    Agent: job.reminder ? "None: it is a reminder" : (agent ?? "Default"),
    Session: sessionId,
    Includes: job.include?.join(", "),
    Skills: job.skills && (job.skills.join(", ") || "None"),
    Channels: replyTo ? channelNames(replyTo) : "Default",
  };
  return (
    <div class="receipt">
      <Facts facts={facts} />
      <h3>Message</h3>
      <p class="prose">{message}</p>
      <p class="small">
        To change this job, edit <code>openclaw.json</code>.
      </p>
    </div>
  );
}
