import { nodeAgentsIn } from "../../agents/node/agent.ts";
import { groupBy } from "../../lib/groups.ts";
import { HOUR, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { App } from "../../types/app.ts";
import { isFromChat, isLater } from "../../types/chat.ts";
import { type Envelope, isAtWork, MAIN_SESSION, type MessageView } from "../../types/message.ts";

// A trigger's task on the owner's computer can run long and cost much, so their commands reach it in any session.

const TIMEOUT = 2 * SECOND;
const MAX_SESSIONS = 20;
/** For this long, `/retry` undoes a `/stop`. */
const UNDO_WITHIN = HOUR;

/** The messages of triggers that nodes were last given, newest first. None unless the command is a chat's, for `main`. */
async function nodeTasksFor(app: App, command: Envelope): Promise<MessageView[]> {
  const nodes = [...new Set(nodeAgentsIn(app.config).map(({ node }) => node))];
  if (nodes.length === 0 || !isFromChat(command) || command.message.chatId !== MAIN_SESSION) return [];
  const find = async (): Promise<MessageView[]> => {
    const given = (await Promise.all(nodes.map((node) => app.object("node", node).recentTasks()))).flat();
    const tasks = given.filter(({ chatId }) => chatId !== MAIN_SESSION);
    const sessions = [...groupBy(tasks, ({ chatId }) => chatId)].slice(0, MAX_SESSIONS);
    const found = sessions.map(([id, some]) => app.object("session", id).find(some.map(({ messageId }) => messageId)));
    const byId = new Map((await Promise.all(found)).flat().map((message) => [message.id, message]));
    return [...new Set(tasks.flatMap(({ messageId }) => byId.get(messageId) ?? []))];
  };
  return (await withTimeout(TIMEOUT, find).catch(() => [])).filter(({ trigger }) => trigger !== "owner");
}

/** The task that a plain `/stop` means, if `main` has nothing to stop. One that runs comes before one that waits. */
export async function taskToStop(app: App, command: Envelope): Promise<MessageView | undefined> {
  const tasks = (await nodeTasksFor(app, command)).filter((task) => isAtWork(task) && !isLater(task, command.message));
  const task = tasks.find(({ status }) => status === "running") ?? tasks[0];
  return task && !(await app.object("session", MAIN_SESSION).canStop()) ? task : undefined;
}

/** The task that a plain `/retry` means: the last to fail or be stopped, unless a message of `main` has failed since. */
export async function taskToRetry(app: App, command: Envelope): Promise<MessageView | undefined> {
  const endOf = (message?: MessageView): number => Date.parse(message?.endedAt ?? "") || 0;
  const [task] = (await nodeTasksFor(app, command))
    .filter((each) => each.status === "dead" || (each.status === "skipped" && endOf(each) > Date.now() - UNDO_WITHIN))
    .sort((a, b) => endOf(b) - endOf(a));
  if (!task) return undefined;
  const { messages } = await app.object("session", MAIN_SESSION).list({ status: "dead", limit: 1 });
  return endOf(task) > endOf(messages[0]) ? task : undefined;
}

/** The tasks under way, each with the number of messages that wait behind it. */
export async function tasksAtWork(app: App, command: Envelope): Promise<(MessageView & { behind: number })[]> {
  const tasks = (await nodeTasksFor(app, command)).filter(isAtWork);
  return Promise.all(
    tasks.map(async (task) => {
      const queued = await app.object("session", task.chatId).count("queued");
      return { ...task, behind: queued - Number(task.status === "queued") };
    }),
  );
}
