import type { EntryOf } from "../../config/entries.ts";
import * as field from "../../config/fields.ts";
import type { Config } from "../../config/load.ts";
import { countedFetch, MAX_SKILL_REQUESTS } from "../../skills/toolbox.ts";
import type { NodeTask, Turn, TurnId } from "../../types/agent.ts";
import type { App } from "../../types/app.ts";
import type { AgentKind } from "../kind.ts";
import { agentSchema } from "../kind.ts";
import { limitingFiles } from "../models/file-memory.ts";
import { fetchFiles } from "../models/files.ts";
import { NO_FILES, taskFor, taskIdOf } from "../task.ts";
import { answerIn, failIfOftenLost, lastRequestHint, recordOutcome, startApproved, suspendFor } from "./permissions.ts";

const schema = agentSchema("node", { node: field.id, token: field.secret(field.token) });
type NodeEntry = EntryOf<typeof schema>;

export const nodeAgentsIn = (config: Config): NodeEntry[] =>
  config.agents.filter((entry): entry is NodeEntry => entry.type === "node");

export const node: AgentKind<NodeEntry> = {
  schema,
  concurrency: 4,
  isOnNode: true,
  needs: (entry) => [`node:${entry.node}`],
  create: (entry, app) => ({
    requests: ({ files }) => 1 + (files ? MAX_SKILL_REQUESTS : 0),
    cancel: (turn) => cancel(app, entry, turn),
    async run(turn) {
      // A turn that has asked for permission has had its pictures.
      const isNew = !answerIn(turn);
      if (isNew && turn.files().length > 0 && (await app.object("node", entry.node).takesPictures()))
        return limitingFiles({ run: () => runWithPictures(app, entry, turn) }).run(turn);
      return runTask(app, entry, turn, await taskFor(app, entry, turn, isNew ? NO_FILES : ""));
    },
  }),
};

function cancel(app: App, entry: NodeEntry, turn: TurnId): void {
  const link = app.object("node", entry.node);
  const { sessionId, key } = taskIdOf(turn);
  // If the cancel is lost, the session's next task stops this one.
  link.cancel(sessionId, key).catch(() => {});
}

async function runWithPictures(app: App, entry: NodeEntry, turn: Turn): Promise<string> {
  const files = await fetchFiles(app, turn, countedFetch(turn.signal));
  const pictures = files.flatMap((file) => ("data" in file && file.mediaType.startsWith("image/") ? file : []));
  const reasons = files
    .filter((file) => !pictures.some((picture) => picture === file))
    .map((file) => `[You cannot open a file of this message: ${"reason" in file ? file.reason : "it is no picture"}.]`);
  return runTask(app, entry, turn, { ...(await taskFor(app, entry, turn, reasons.join("\n"))), pictures });
}

async function runTask(app: App, entry: NodeEntry, turn: Turn, task: NodeTask): Promise<string> {
  const link = app.object("node", entry.node);
  await startApproved(turn, (id) => link.isAwaited(id));
  failIfOftenLost(turn);
  const answer = answerIn(turn);
  turn.signal.throwIfAborted();
  turn.signal.addEventListener("abort", () => cancel(app, entry, turn));
  const origin = { chatId: turn.message.chatId, messageId: turn.message.id, agent: entry.id };
  const instructions = [task.instructions, lastRequestHint(turn)].filter(Boolean).join(" ");
  const progress = await link.advance({ ...task, instructions, historyScope: turn.historyScope, answer }, origin);
  // The agent may have read outside text with its own tools.
  turn.noteOutsideText();
  recordOutcome(turn, progress.answered);
  if ("request" in progress) throw suspendFor(turn, entry.node, progress);
  turn.note({ tokens: progress.tokens, costUsd: progress.costUsd });
  return progress.reply;
}
