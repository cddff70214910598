import { RouseError } from "../../lib/errors.ts";
import { concat, foreign, hasOutside, type MarkedText, own } from "../../lib/text.ts";
import { dayIn, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { Turn } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { Note } from "../../types/note.ts";
import type { OpenSkill, Skill, Tool } from "../../types/skill.ts";
import { carriesOwnersWords } from "../../types/trigger.ts";
import { refuseOtherFields } from "../fields.ts";

const READ_TIMEOUT = 10 * SECOND;

/** Notes that outlast a session's history. Every turn that has the skill is shown them all. */
export const memorySkill = (app: App): Skill => ({
  async open({ turn }): Promise<OpenSkill> {
    const { notes } = await withTimeout(READ_TIMEOUT, () => app.object("memory").list());
    return { tools: toolsFor(app, turn), instructions: notes.length > 0 ? listOf(app, notes) : undefined };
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

function toolsFor(app: App, turn: Turn): Record<string, Tool> {
  const memory = app.object("memory");
  const { message, handling, prompt } = turn;
  const isOwner =
    handling.trigger === "owner"
      ? !handling.skills
      : carriesOwnersWords(app.triggerKinds, handling) && !hasOutside(prompt);

  const save = taking("text", "One fact, short and clear on its own", async (text) => {
    const { id } = await memory.save({
      text: app.config.redact(text),
      sessionId: message.chatId,
      trigger: handling.trigger,
      isOwners: isOwner,
      isFenced: !turn.isClean(),
    });
    return `Saved as ${id}.`;
  });
  const forget = taking("id", "The note's id", async (id) => `Forgot ${(await memory.forget(id, { isOwner })).id}.`);
  return {
    save: { ...save, description: "Saves a note that you will be shown in every later conversation." },
    forget: { ...forget, description: "Deletes a note. To correct one, forget it and save it anew." },
  };
}

/** A tool whose input is one text. */
function taking(
  field: string,
  description: string,
  run: (value: string) => Promise<string>,
): Omit<Tool, "description"> {
  const read = (input: Record<string, unknown>): string => {
    refuseOtherFields(input, [field]);
    const value = input[field];
    if (typeof value === "string" && value.trim()) return value.trim();
    throw new RouseError("invalid_input", `"${field}" must be a string that is not empty`);
  };
  return {
    input: {
      type: "object",
      properties: { [field]: { type: "string", description } },
      required: [field],
      additionalProperties: false,
    },
    trusted: true,
    check: read,
    run: async (input: Record<string, unknown>) => run(read(input)),
  };
}
