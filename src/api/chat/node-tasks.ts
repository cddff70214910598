import { nodeAgentsIn } from "../../agents/node/agent.ts";
import { groupBy } from "../../lib/groups.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { App } from "../../types/app.ts";
import { isFromChat } from "../../types/chat.ts";
import { type Envelope, isAtWork, MAIN_SESSION, type MessageView } from "../../types/message.ts";

// A trigger's task on the owner's computer can run long and cost much, so their commands reach it in any session.

const TIMEOUT = 2 * SECOND;
const MAX_SESSIONS = 20;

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

/** The task that `/stop` or `/retry` means, if `main` has nothing for it. A task that runs comes before one that waits. */
export async function taskMeant(app: App, name: "stop" | "retry", command: Envelope): Promise<MessageView | undefined> {
  const tasks = command.handling.meant ? [] : await nodeTasksFor(app, command);
  const main = app.object("session", MAIN_SESSION);
  if (name === "retry") {
    const failed = tasks.find(({ status }) => status === "dead");
    return failed && (await main.count("dead")) === 0 ? failed : undefined;
  }
  const task = tasks.find(({ status }) => status === "running") ?? tasks.find(isAtWork);
  return task && !(await main.canStop()) ? task : undefined;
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
