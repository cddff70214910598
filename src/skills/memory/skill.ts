import { RouseError } from "../../lib/errors.ts";
import { concat, foreign, type MarkedText, own } from "../../lib/text.ts";
import { dayIn, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { Turn } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { Note } from "../../types/note.ts";
import type { OpenSkill, Skill, Tool } from "../../types/skill.ts";
import { refuseOtherFields } from "../fields.ts";
import { editorOf, trustOf } from "../trust.ts";
import { isTypedByOwner } from "./typed.ts";

const READ_TIMEOUT = 10 * SECOND;

/** Notes that outlast a session's history. Every turn that has the skill is shown them all. */
export const memorySkill = (app: App): Skill => ({
  async open({ turn }): Promise<OpenSkill> {
    const { notes } = await withTimeout(READ_TIMEOUT, () => app.object("memory").list());
    return { tools: toolsFor(app, turn, notes), instructions: notes.length > 0 ? listOf(app, notes) : undefined };
  },
});

const listOf = ({ config }: App, notes: Note[]): MarkedText =>
  concat([
    own("Your notes, each with its id and day:"),
    ...notes.flatMap(({ id, text, savedAt, isFenced }) => [
      own(`\n- ${id} ${dayIn(config.timezone, Date.parse(savedAt))}: `),
      (isFenced ? foreign : own)(text),
    ]),
  ]);

const SAVE = `Saves a note that you will be shown in every later conversation. Your owner may be asked to approve it, \
unless it is word for word all of their message, or all that follows its first colon. So prefer their exact words.`;

function toolsFor(app: App, turn: Turn, shown: Note[]): Record<string, Tool> {
  const memory = app.object("memory");
  const asks = (): boolean => trustOf(turn) === "onceApproved";
  const known = new Map(shown.map((note) => [note.id, note]));

  const save: Tool = {
    description: SAVE,
    input: schemaOf("text", "One fact, short and clear on its own"),
    trusted: true,
    check: textIn,
    describe: () => ({ action: "save a note, which it will follow from now on", labels: { text: "Note" } }),
    needsApproval: (input) => asks() && !isTypedByOwner(turn, textIn(input)),
    async run(input: object) {
      const { trigger, trust } = editorOf(turn);
      const isFenced = trust === "untrusted";
      const text = app.config.redact(textIn(input));
      const note = await memory.save({ text, sessionId: turn.message.chatId, trigger, isOwners: !isFenced, isFenced });
      known.set(note.id, note);
      return `Saved as ${note.id}${note.isFenced ? ", as information only: this turn has read outside text" : ""}.`;
    },
  };
  const forget: Tool = {
    description: "Deletes a note. To correct one, forget it and save it anew.",
    input: schemaOf("id", "The note's id"),
    trusted: true,
    check: idIn,
    describe: () => ({ action: "forget a note", labels: { text: "Note", id: "Its id" } }),
    // An id alone would not tell the owner what they are asked to delete.
    complete: (input: Input) => ({ ...input, text: known.get(String(input.id).trim())?.text }),
    needsApproval: async (input) =>
      asks() && (await memory.list()).notes.some(({ id, isFenced }) => id === idIn(input) && !isFenced),
    run: async (input: object) => `Forgot ${(await memory.remove(idIn(input), editorOf(turn))).id}.`,
  };
  return { save, forget };
}

type Input = { id?: unknown; text?: unknown };

const textIn = (input: Input): string => stringIn(input, "text", ["text"]);
const idIn = (input: Input): string => stringIn(input, "id", ["id", "text"]);

function stringIn(input: Input, field: keyof Input, allowed: string[]): string {
  refuseOtherFields(input, allowed);
  const value = input[field];
  if (typeof value === "string" && value.trim()) return value.trim();
  throw new RouseError("invalid_input", `"${field}" must be a string that is not empty`);
}

const schemaOf = (field: string, description: string): object => ({
  type: "object",
  properties: { [field]: { type: "string", description } },
  required: [field],
  additionalProperties: false,
});
