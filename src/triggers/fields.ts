import * as z from "zod";
import * as field from "../config/fields.ts";
import { marked } from "../config/marks.ts";
import { checkFilter, doubtAboutFilter } from "./filter-check.ts";
import { checkTemplate } from "./template.ts";

export const triggerFields = {
  id: field.id,
  name: field.text.max(200).optional(),
  enabled: z.boolean().default(true),
  history: z.int().min(0).optional().describe("The most earlier turns that its turns see; 0 for none."),
  ...field.destination,
};

// Below, `roots` are the names that a kind's templates and filters may use.

const templateField = (roots: string[]) => field.checked((value) => checkTemplate(value, roots));

export const filterField = (roots: string[]) =>
  marked(
    field.checked((value) => checkFilter(value, [...roots, "now"])),
    { doubtAbout: doubtAboutFilter },
  ).describe("A CEL expression that must be true.");

const sessionField = (roots: string[]) =>
  field.sessionId.superRefine(
    field.rule((value) => {
      if (!value.includes("{")) return undefined;
      if (/^[^{]+:/.test(value)) return checkTemplate(value, roots);
      return 'must start with fixed text that ends in ":", such as "pr:", so that a sender cannot choose the session';
    }),
  );

export const ruleFields = (roots: string[]) => ({
  when: filterField(roots).optional(),
  messageTemplate: templateField(roots).optional(),
  sessionId: sessionField(roots).optional(),
  ...field.destination,
});

/** The fields of a trigger whose messages are made from outside text. */
export const outsideFields = (roots: string[]) => ({
  ...triggerFields,
  sessionId: sessionField(roots).optional(),
  messageTemplate: templateField(roots).optional().describe(`The text, with values such as {${roots[0]}.id}.`),
  digest: field.duration("1d").optional().describe('Folds the messages of a window, such as "2m", into one turn.'),
  skills: field.skills.optional().describe("The skills that this trigger's turns may use. None by default."),
  rules: z
    .array(field.object(ruleFields(roots)))
    .optional()
    .describe("The first that matches wins. What matches none is filtered."),
  keepFiltered: z.boolean().optional().describe("false keeps only a count of what is filtered."),
  expectEvery: field
    .duration("366d")
    .optional()
    .describe('Alerts when nothing is accepted for so long, such as "25h".'),
});
