import * as z from "zod";
import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import { MAX_TEXT } from "../../lib/text.ts";
import type { Maker } from "../../types/job.ts";
import type { Handling } from "../../types/message.ts";
import { triggerFields } from "../fields.ts";
import { checkAt, checkSchedule } from "./schedule.ts";

const triggerPattern = field.checked(
  (value) =>
    !/^(\*|[a-z*]+:[\w.*-]+)$/.test(value) &&
    'must name triggers with their kind, such as "webhook:github" or "gmail:*"',
);

export const jobSchema = field
  .object({
    ...triggerFields,
    sessionId: field.fixedSessionId.optional(),
    schedule: field.checked(checkSchedule).optional().describe('As in crontab, such as "0 8 * * MON-FRI".'),
    at: field.text.optional().describe('One time only, such as "2030-03-01T09:00".'),
    message: field.text.max(MAX_TEXT).superRefine(field.rule((value) => !value.trim() && "must not be empty")),
    reminder: z.boolean().optional().describe("Posts the message as it is, with no model."),
    timezone: field.timezone.optional(),
    include: z
      .array(triggerPattern)
      .min(1)
      .max(50)
      .optional()
      .describe("Adds what these triggers brought since the last run."),
    skills: field.skills
      .optional()
      .describe("The only skills that its turns may use. With `include`, none by default."),
    missed: z.enum(["once", "skip"]).default("once").describe("What becomes of runs that were missed in downtime."),
  })
  .superRefine(field.rule((job) => !job.schedule === !job.at && 'needs either "schedule" or "at", and not both'))
  .superRefine(
    field.rule((job) => job.reminder && (job.include || job.skills) && 'a reminder cannot have "include" or "skills"'),
  )
  .superRefine(field.rule((job) => job.at && checkAt(job.at, job.timezone ?? "UTC"), "at"));

/** From the file, the API or an agent. The `replyTo` of an agent's job can name a chat and a thread too. */
export type Job = Omit<EntryOf<typeof jobSchema>, "replyTo"> & { replyTo?: Handling["replyTo"]; by?: Maker };
