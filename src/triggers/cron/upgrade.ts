// Converts what schema 2 stored. The migration and the import of a version 1 export both use it.

import { entriesOf } from "../../config/file.ts";
import type { Config } from "../../config/load.ts";
import type { Row } from "../../durable/backup.ts";
import { withChannelTypes } from "../../types/destination.ts";
import type { Maker } from "../../types/job.ts";
import { MAIN_SESSION } from "../../types/message.ts";
import { cronAdmission } from "./admission.ts";
import { triggerOf } from "./job.ts";
import type { Job } from "./schema.ts";
import { laneOf } from "./session-call.ts";

export type QueueRow = { lane: string; item: string };

interface OldMaker extends Pick<Maker, "skills" | "accounts" | "approve"> {
  agent: string;
  exposure?: "context" | "history" | "message";
}
type OldJob = Omit<Job, "by"> & { by?: OldMaker | Maker };

/** A row that is current already stays as it is. */
export function upgradeJob(row: Row, config: Config): Row {
  const job: OldJob | undefined = typeof row.spec === "string" ? JSON.parse(row.spec) : undefined;
  const { sessionId } = job ?? entriesOf(config, cronAdmission.list).find(({ id }) => id === row.id) ?? {};
  const upgraded = { ...row, last_session: row.last_session ?? sessionId ?? triggerOf(String(row.id)) };
  if (!job?.by || "trigger" in job.by) return upgraded;
  return { ...upgraded, spec: JSON.stringify(upgradeAgentsJob(job, job.by, config)) };
}

function upgradeAgentsJob(job: OldJob, { agent, exposure, ...rights }: OldMaker, config: Config): Job {
  // Only a turn that a trigger or `/mcp` started had a list of skills.
  const isFenced = rights.skills !== undefined || exposure === "history" || exposure === "message";
  const [account] = rights.accounts ?? [];
  // The trigger was not stored. By default, a trigger's session has its name.
  const trigger = account ? `gmail:${account}` : (rights.skills && job.sessionId) || "owner";
  return {
    ...job,
    // In the main chat, the agent that made it was just the one that answered at the time.
    agent: job.agent === agent && job.sessionId === MAIN_SESSION ? undefined : job.agent,
    replyTo: job.replyTo && withChannelTypes(config, job.replyTo),
    reminder: isFenced,
    by: { ...rights, trigger, isFenced },
  };
}

export const upgradeRevision = ({ lane, item }: QueueRow): QueueRow => ({
  lane: laneOf(lane),
  item: JSON.stringify({ session: lane, revision: JSON.parse(item) }),
});
