import { dayIn, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { failedElsewhere, waitingElsewhere } from "../../session/chat/elsewhere.ts";
import { HELP, NOTHING_TO_RETRY, NOTHING_TO_STOP, PAUSED, RESUMED, unconfirmedText } from "../../texts/commands.ts";
import { elsewhereText, healthText, jobsText, nodeTasksText, spendingText, unreadText } from "../../texts/status.ts";
import type { App } from "../../types/app.ts";
import type { Command } from "../../types/chat.ts";
import type { Envelope } from "../../types/message.ts";
import { resume, setPause } from "../pause.ts";
import { tasksWithQueues, taskToRetry, taskToStop } from "./node-tasks.ts";

const READ_TIMEOUT = 5 * SECOND;

/** Runs a command. Its session stores it with its answer, and so recognises it when it is sent again. */
export async function runCommand(app: App, command: Command, envelope: Envelope): Promise<"accepted" | "duplicate"> {
  const session = app.object("session", envelope.message.chatId);
  // A repeat must not act on other objects: a /pause that is sent again would undo a later /resume.
  const isRepeat = async (): Promise<boolean> => (await session.find([envelope.message.id])).length > 0;
  if (command !== "stop" && command !== "retry")
    return session.takeCommand(envelope, (await isRepeat()) ? "" : await answerTo(app, command, envelope), command);

  const nothing = command === "stop" ? NOTHING_TO_STOP : NOTHING_TO_RETRY;
  if (envelope.handling.meant) return session.takeCommand(envelope, nothing, command);
  const [findOwners, findTask] = command === "stop" ? [waitingElsewhere, taskToStop] : [failedElsewhere, taskToRetry];
  const owners = await findOwners(app, envelope);
  const task = owners.length > 0 ? undefined : await findTask(app, envelope);
  const others = task ? [task.chatId] : [...new Set(owners.map(({ chatId }) => chatId))];
  if (others.length === 0 || (await isRepeat())) return session.takeCommand(envelope, nothing, command);
  // Each answers for itself. The command's own session comes last, since its record says that all is done.
  const passOn = (chatId: string) =>
    app
      .object("session", chatId)
      .takeCommand(
        { message: { ...envelope.message, chatId }, handling: { ...envelope.handling, meant: task?.id } },
        nothing,
        command,
      );
  await Promise.all(others.map(passOn));
  return session.takeCommand(envelope, "", command === "stop" ? command : undefined);
}

async function answerTo(app: App, command: Exclude<Command, "stop" | "retry">, envelope: Envelope): Promise<string> {
  if (command === "help") return HELP;
  if (command === "status") return statusOf(app, envelope);
  const report = await (command === "pause" ? setPause(app, true) : resume(app)).catch(() => undefined);
  if (!report?.isComplete) return unconfirmedText(command);
  return report.paused ? PAUSED : RESUMED;
}

/** The owner asks when something is wrong, so a part that cannot be read does not hide the others. */
async function statusOf(app: App, envelope: Envelope): Promise<string> {
  const { timezone } = app.config;
  const bus = app.object("bus");
  const part = (name: string, read: () => Promise<string>): Promise<string> =>
    withTimeout(READ_TIMEOUT, read).catch(() => unreadText(name));
  const parts = await Promise.all([
    waitingElsewhere(app, envelope).then(elsewhereText),
    part("the work on your computer", async () => nodeTasksText(await tasksWithQueues(app, envelope))),
    part("its problems", async () => healthText(await bus.health())),
    part("today's spending", async () => spendingText((await bus.usage("day", dayIn(timezone, Date.now())))[0])),
    part("its jobs", async () => jobsText(await app.object("scheduler").list(), timezone)),
  ]);
  return parts.filter(Boolean).join("\n\n");
}
