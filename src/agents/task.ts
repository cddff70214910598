import type { Task, Turn, TurnId } from "../types/agent.ts";
import type { App } from "../types/app.ts";
import { ownerContext } from "./context.ts";
import type { AgentEntry } from "./kind.ts";
import { fence, instructionsFor, silenceHint } from "./prompt.ts";

export const NO_FILES = "[You cannot open the files that came with this message.]";

const INTERRUPTED =
  "An earlier attempt at this message was interrupted. Check what is already done, and do nothing twice.";

function timeNow(app: App): string {
  const timeZone = app.config.timezone;
  const now = new Date(Date.now()).toLocaleString("en-GB", { timeZone, dateStyle: "full", timeStyle: "short" });
  return `It is ${now} in your owner's time zone, ${timeZone}.`;
}

/** `aboutFiles` says which of the turn's files the agent does not get. */
export async function taskFor(app: App, entry: AgentEntry, turn: Turn, aboutFiles = NO_FILES): Promise<Task> {
  const { context, sources } = await ownerContext(app, turn);
  const hints = silenceHint(turn.handling.trigger).map((hint) => `${hint}.`);
  return {
    ...taskIdOf(turn),
    instructions: instructionsFor(entry, [...hints, timeNow(app), ...(turn.isRepeat ? [INTERRUPTED] : [])].join(" ")),
    text: [sources, context, fence(turn.prompt), turn.files().length > 0 && aboutFiles].filter(Boolean).join("\n\n"),
  };
}

export const taskIdOf = ({ message, conversation, key }: TurnId): Pick<Task, "sessionId" | "key"> => ({
  sessionId: [message.chatId, conversation].filter(Boolean).join("~"),
  key: `${key}@${message.timestamp}`,
});
