import { RouseError } from "../lib/errors.ts";
import { clip, concat, foreign, type MarkedText, own } from "../lib/text.ts";
import { jobChangedText, jobInWords } from "../texts/jobs.ts";
import type { Turn } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import { withChannelTypes } from "../types/destination.ts";
import type { JobEditor, JobPreview, JobView } from "../types/job.ts";
import { MAX_AGENT_JOBS } from "../types/job.ts";
import type { Description, Skill, Tool } from "../types/skill.ts";
import { isBlank, refuseOtherFields } from "./fields.ts";
import { emitCompleted } from "./results.ts";
import { editorOf, trustOf } from "./trust.ts";

const FIELDS = {
  id: { type: "string", description: "A short name in lower case with hyphens, such as friday-timesheet" },
  message: {
    type: "string",
    description: "What a reminder posts, or what you will be told at each run. It must make sense on its own",
  },
  reminder: {
    type: "boolean",
    description: "true posts the message to your owner as it is, and you are not asked. Use it to remind them",
  },
  schedule: { type: "string", description: 'For a repeating job: five crontab fields, such as "0 17 * * FRI"' },
  at: { type: "string", description: "For a one-time job, in place of schedule: a local time as 2031-03-01T09:00" },
  timezone: { type: "string", description: "An IANA zone. Leave it out for the owner's" },
  enabled: { type: "boolean", description: "false pauses the job" },
};

type Field = keyof typeof FIELDS;
type Input = Partial<Record<Field, unknown>>;

/** A tool that changes a job. */
interface Writer {
  name: keyof typeof DONE;
  description: string;
  required: Field[];
  optional: Field[];
  /** Throws what `write` would throw, so that the owner is not asked to approve a call that will fail. */
  preview(id: string, fields: Input, by: JobEditor): Promise<JobPreview>;
  write(id: string, fields: Input, by: JobEditor): Promise<JobView>;
  /** The job that it would change. A request shows that, since an id alone tells the owner little. */
  find?(id: string): Promise<JobView | undefined>;
}

const DONE = { add: "added", change: "changed", remove: "removed" };
const LABELS = {
  id: "Name",
  job: "As it is now",
  schedule: "When",
  at: "When",
  timezone: "Time zone",
  enabled: "Switched on",
  reminder: "Only a reminder",
  message: "Text",
};
const TIMING: Field[] = ["schedule", "at", "timezone"];
const ONLY_REMINDS = "This turn has read outside text, so the job is a reminder: it only posts its message.";
const ADD = `Schedules a reminder for your owner, or a task for yourself. The reminder, or your answer, is sent here. \
A reminder needs no approval; a task may. Give schedule or at. Runs are at least 5 minutes apart, and there is room for \
${MAX_AGENT_JOBS} jobs.`;

/** Lets an agent see all jobs, and change those that agents made. */
export const cronSkill = (app: App): Skill => ({ open: async ({ turn }) => ({ tools: toolsFor(app, turn) }) });

function toolsFor(app: App, turn: Turn): Record<string, Tool> {
  const scheduler = app.object("scheduler");
  const { message, handling, targets } = turn;
  // Not `turn.agent`, which may be a fallback. Unless a thread or trigger names an agent, the session's answers.
  const here = {
    sessionId: message.chatId,
    agent: handling.agent,
    replyTo: targets.length > 0 ? withChannelTypes(app.config, targets) : undefined,
  };

  const find = async (id: string): Promise<JobView | undefined> =>
    (await scheduler.list()).find((job) => job.id === id);

  const list: Tool = {
    description: "Lists the scheduled jobs and reminders, with their next runs.",
    input: schemaOf([], []),
    readOnly: true,
    trusted: true,
    run: async () => listOf(await scheduler.list()),
  };
  const remove = toolOf(turn, {
    name: "remove",
    description: "Removes a job or reminder that an agent made.",
    required: ["id"],
    optional: [],
    preview: (id, _, by) => scheduler.previewRemove(id, by),
    write: (id, _, by) => scheduler.removeJob(id, by),
    find,
  });
  // Jobs that made jobs could keep each other running for ever.
  if (handling.madeBy) return { list, remove };
  const add = toolOf(turn, {
    name: "add",
    description: ADD,
    required: ["id", "message"],
    optional: ["reminder", ...TIMING],
    async preview(id, fields, by) {
      const preview = await scheduler.previewAdd({ ...fields, ...here }, by);
      if (preview.reminder || isBeingRemoved(turn, id) || !(await find(id))) return preview;
      throw new RouseError("job_exists", `there is already a job "${id}"`);
    },
    write: (_, fields, by) => scheduler.addJob({ ...fields, ...here }, by),
  });
  const change = toolOf(turn, {
    name: "change",
    description: "Changes the given fields of a job or reminder that an agent made.",
    required: ["id"],
    optional: ["message", ...TIMING, "enabled"],
    preview: (id, fields, by) => scheduler.previewUpdate(id, fields, by),
    write: (id, fields, by) => scheduler.updateJob(id, fields, by),
    find,
  });
  return { list, add, change, remove };
}

/** Whether a call of the turn's current step is to remove this job, which frees its id. */
const isBeingRemoved = ({ steps }: Turn, id: string): boolean =>
  (steps.all().at(-1)?.calls ?? []).some(({ name, input }) => name === "cron_remove" && (input as Input)?.id === id);

function toolOf(turn: Turn, { name, description, required, optional, preview, write, find }: Writer): Tool {
  const { approve, handling } = turn;
  const names = [...required, ...optional];
  const argumentsOf = (input: Input): Parameters<Writer["write"]> => [
    String(input.id ?? ""),
    Object.fromEntries(names.filter((field) => !isBlank(input[field])).map((field) => [field, input[field]])),
    { ...editorOf(turn), skills: turn.skills, accounts: handling.accounts, approve },
  ];
  return {
    description,
    input: schemaOf(required, optional),
    trusted: true,
    check: (input: Input) => refuseOtherFields(input, names),
    async complete(input: Input): Promise<object> {
      const job = await find?.(String(input.id));
      return { ...input, job: job && jobInWords(job) };
    },
    async describe(input: Input): Promise<Description> {
      // A call that its step's earlier calls make possible has no preview yet.
      const { when } = await preview(...argumentsOf(input)).catch((): JobPreview => ({ reminder: false }));
      const isTimed = when && (input.schedule || input.at);
      const values = isTimed ? { [input.schedule ? "schedule" : "at"]: when } : undefined;
      return { action: `${name} a ${input.reminder ? "reminder" : "scheduled job"}`, labels: LABELS, values };
    },
    needsApproval: async (input) =>
      trustOf(turn) === "onceApproved" && !(await preview(...argumentsOf(input))).reminder,
    async run(input: Input): Promise<object> {
      const job = await write(...argumentsOf(input));
      // In chat, the reply tells the owner.
      if (handling.trigger !== "owner")
        await turn.notifyOwner(crypto.randomUUID(), jobChangedText(turn.agent, handling.trigger, DONE[name], job));
      emitCompleted(turn, "cron", name);
      const isDemoted = name !== "remove" && !input.reminder && trustOf(turn) === "untrusted";
      return { ...summaryOf(job), ...(isDemoted && { note: ONLY_REMINDS }) };
    },
  };
}

const schemaOf = (required: Field[], optional: Field[]): object => ({
  type: "object",
  properties: Object.fromEntries([...required, ...optional].map((field) => [field, FIELDS[field]])),
  required,
  additionalProperties: false,
});

/** Without the message, which may be outside text. */
function summaryOf({ id, reminder, schedule, at, description, timezone, enabled, nextRun, source }: JobView): object {
  return { id, reminder, schedule, at, description, timezone, enabled, nextRun, source };
}

/** A JSON array. A fenced job is outside text as a whole, since its turn chose its id too. */
function listOf(jobs: JobView[]): MarkedText {
  const entries = jobs.flatMap((job, index) => [
    own(index > 0 ? "," : ""),
    (job.isFenced ? foreign : own)(JSON.stringify({ ...summaryOf(job), message: clip(job.message, 500) })),
  ]);
  return concat([own("["), ...entries, own("]")]);
}
