import { nodeAgentsIn } from "../../agents/node/agent.ts";
import { groupBy } from "../../lib/groups.ts";
import { DAY, iso, SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import type { TaskOrigin } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import { type CommandReach, isFromChat, isLater } from "../../types/chat.ts";
import { type Envelope, isAtWork, MAIN_SESSION, type MessageView } from "../../types/message.ts";

// A trigger's task on the owner's computer can run long and cost much, so their commands reach it in any session.

const TIMEOUT = 2 * SECOND;
const MAX_SESSIONS = 20;

type QueuedTask = MessageView & { behind: number };

/** Where a command is passed on to. `id` narrows it to one message. */
interface Found {
  chatId: string;
  id?: string;
}

/** The tasks that nodes were last given, by session, newest first. None unless the command is a chat's, for `main`. */
async function recentTasks(app: App, command: Envelope): Promise<[string, TaskOrigin[]][]> {
  if (!isFromChat(command) || command.message.chatId !== MAIN_SESSION) return [];
  const nodes = [...new Set(nodeAgentsIn(app.config).map(({ node }) => node))];
  const given = (await Promise.all(nodes.map((node) => app.object("node", node).recentTasks()))).flat();
  const bySession = [...groupBy(given, ({ chatId }) => chatId)];
  return bySession.filter(([chatId]) => chatId !== MAIN_SESSION).slice(0, MAX_SESSIONS);
}

/** The messages of triggers that are under way on a node. */
async function tasksAtWork(app: App, command: Envelope): Promise<MessageView[]> {
  const found = (await recentTasks(app, command)).map(([chatId, tasks]) =>
    app.object("session", chatId).find([...new Set(tasks.map(({ messageId }) => messageId))]),
  );
  return (await Promise.all(found)).flat().filter((task) => isAtWork(task) && task.trigger !== "owner");
}

/** The command must work for `main` while another object is down. */
const optional = (find: () => Promise<Found | undefined>): Promise<Found | undefined> =>
  withTimeout(TIMEOUT, find).catch(() => undefined);

/** The task that a plain `/stop` means, if `main` has nothing to stop. One that runs comes before one that waits. */
export const taskToStop = (app: App, command: Envelope): Promise<Found | undefined> =>
  optional(async () => {
    const tasks = (await tasksAtWork(app, command)).filter((task) => !isLater(task, command.message));
    const task = tasks.find(({ status }) => status === "running") ?? tasks[0];
    return task && !(await app.object("session", MAIN_SESSION).commandReach()).canStop ? task : undefined;
  });

/** The session whose task has failed or been stopped within a day, if nothing else has failed since. */
export const taskToRetry = (app: App, command: Envelope): Promise<Found | undefined> =>
  optional(async () => {
    const sessions = (await recentTasks(app, command)).map(([chatId]) => chatId);
    if (sessions.length === 0) return undefined;
    const endOf = async (chatId: string): Promise<Found & CommandReach> => ({
      chatId,
      ...(await app.object("session", chatId).commandReach()),
    });
    const [last] = (await Promise.all([MAIN_SESSION, ...sessions].map(endOf))).sort(
      (a, b) => b.retryEndedAt - a.retryEndedAt,
    );
    if (!last || last.chatId === MAIN_SESSION || last.retryEndedAt < Date.now() - DAY) return undefined;
    const since = iso(last.retryEndedAt);
    const { messages } = await app.object("bus").findMessages({ statuses: ["dead"], since, limit: 1 });
    return messages.length === 0 ? last : undefined;
  });

/** The tasks under way, each with the number of messages that wait behind it. */
export async function tasksWithQueues(app: App, command: Envelope): Promise<QueuedTask[]> {
  const withQueue = async (task: MessageView): Promise<QueuedTask> => {
    const queued = await app.object("session", task.chatId).count("queued");
    // A digest's members stay queued until it asks or ends.
    const own = task.status === "asking" ? 0 : Number(task.status === "queued") + (task.digest?.members.length ?? 0);
    return { ...task, behind: Math.max(queued - own, 0) };
  };
  return Promise.all((await tasksAtWork(app, command)).map(withQueue));
}
