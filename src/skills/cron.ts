import { clip } from "../lib/text.ts";
import type { Turn } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import type { JobView, Maker } from "../types/job.ts";
import { MAX_AGENT_JOBS } from "../types/job.ts";
import type { Skill, Tool } from "../types/skill.ts";
import { isBlank, refuseOtherFields } from "./fields.ts";
import { emitCompleted } from "./results.ts";

const FIELDS = {
  id: { type: "string", description: "A short name in lower case with hyphens, such as friday-timesheet" },
  message: { type: "string", description: "What you will be told at each run. It must make sense on its own" },
  schedule: { type: "string", description: 'For a repeating job: five crontab fields, such as "0 17 * * FRI"' },
  at: { type: "string", description: "For a one-time job, in place of schedule: a local time as 2031-03-01T09:00" },
  timezone: { type: "string", description: "An IANA zone. Leave it out for the owner's" },
  enabled: { type: "boolean", description: "false pauses the job" },
};

type Field = keyof typeof FIELDS;
type Input = Partial<Record<Field, unknown>>;

const DONE = { add: "added", change: "changed", remove: "removed" };
const ONLY_REMINDS = "This conversation holds outside text, so the job's runs only remind your owner of its message.";
const TIMING: Field[] = ["schedule", "at", "timezone"];

/** Lets an agent see all jobs, and keep some of its own. */
export const cronSkill = (app: App): Skill => ({ open: async ({ turn }) => ({ tools: toolsFor(app, turn) }) });

function toolsFor(app: App, turn: Turn): Record<string, Tool> {
  const scheduler = app.object("scheduler");
  const { agent, approve, message, handling, targets } = turn;
  const maker = (): Maker => ({
    agent,
    skills: handling.skills,
    accounts: handling.accounts,
    approve,
    exposure: turn.isClean() ? undefined : "message",
  });
  const whereAsked = { sessionId: message.chatId, ...(targets.length > 0 && { replyTo: targets }) };

  /** A tool that changes a job, and tells the owner. */
  const writing = (
    tool: keyof typeof DONE,
    [required, optional]: [Field[], Field[]],
    write: (id: string, fields: Input) => Promise<JobView>,
  ): Omit<Tool, "description"> => ({
    input: schemaOf(required, optional),
    check: (input: Input) => refuseOtherFields(input, [...required, ...optional]),
    async run(input: Input): Promise<unknown> {
      const given = [...required, ...optional].filter((field) => !isBlank(input[field]));
      const fields: Input = Object.fromEntries(given.map((field) => [field, input[field]]));
      const job = await write(String(fields.id ?? ""), fields);
      await turn.notifyOwner(crypto.randomUUID(), notice(agent, DONE[tool], job));
      emitCompleted(turn, "cron", tool);
      const isFenced = tool !== "remove" && !turn.isClean();
      return { ...summaryOf(job), ...(isFenced && { note: ONLY_REMINDS }) };
    },
  });

  const list: Tool = {
    description: "Lists the scheduled jobs, with their next runs.",
    input: schemaOf([], []),
    readOnly: true,
    run: async () => (await scheduler.list()).map(summaryOf),
  };
  const remove: Tool = {
    description: "Removes a job that you made.",
    ...writing("remove", [["id"], []], (id) => scheduler.remove(id, maker())),
  };
  if (handling.byAgent) return { list, remove };
  const add: Tool = {
    description: `Schedules a message to yourself, such as a reminder. Your answer to it is sent here. Give schedule or at. Runs are at least 5 minutes apart, and there is room for ${MAX_AGENT_JOBS} jobs.`,
    ...writing("add", [["id", "message"], TIMING], (_, fields) => scheduler.add({ ...fields, ...whereAsked }, maker())),
  };
  const change: Tool = {
    description: "Changes the given fields of a job that you made.",
    ...writing("change", [["id"], ["message", ...TIMING, "enabled"]], (id, fields) =>
      scheduler.update(id, fields, maker()),
    ),
  };
  return { list, add, change, remove };
}

const schemaOf = (required: Field[], optional: Field[]): object => ({
  type: "object",
  properties: Object.fromEntries([...required, ...optional].map((field) => [field, FIELDS[field]])),
  required,
  additionalProperties: false,
});

function summaryOf({ id, schedule, at, description, timezone, enabled, nextRun, source, message }: JobView): object {
  return { id, schedule, at, description, timezone, enabled, nextRun, source, message: clip(message, 500) };
}

function notice(agent: string, done: string, { id, description, timezone, enabled, message }: JobView): string {
  const when = enabled ? `${description} (${timezone})` : "Paused";
  return `${agent} ${done} the job ${id}. ${when}: ${clip(message, 500)}`;
}
