import { setTimeout as sleep } from "node:timers/promises";
import { type Command, Option } from "commander";
import { RouseError } from "../lib/errors.ts";
import { SECOND } from "../lib/time.ts";
import { isOwnPost, isUnfinished, type MessageView, STATUSES } from "../types/message.ts";
import type { Stats, StatusReport } from "../types/status.ts";
import { usedBy } from "../types/usage.ts";
import { type ApiOptions, apiList, callApi, wholeNumber, withApi } from "./api.ts";
import { clockTime, oneLine, print, printError, printJson, table, zonedTime, zoneInUse } from "./output.ts";
import { askingText, stepText, toldText } from "./steps.ts";

export interface MessageRef {
  sessionId: string;
  id: string;
}

type Selection = ApiOptions & { session?: string; status?: string; agent?: string; replyTo?: string[] };

export const messagesPath = (session: string): string => `/api/sessions/${encodeURIComponent(session)}/messages`;
const messagePath = ({ sessionId, id }: MessageRef): string => `${messagesPath(sessionId)}/${encodeURIComponent(id)}`;

const untilQuietEnds = (heldUntil: string): string => `until its quiet hours end at ${zonedTime(heldUntil)}`;

export function register(program: Command): void {
  const messages = program.command("messages").description("list, inspect, retry and skip messages");
  const command = (usage: string, description: string) =>
    withApi(messages.command(usage)).description(description).option("--session <id>", "only this session");
  const status = new Option("--status <status>", "only messages in this state").choices(STATUSES);

  command("list", "list messages, newest first")
    .addOption(status)
    .option("--limit <count>", "how many to list", wholeNumber, 20)
    .action(list);
  withApi(messages.command("search <words...>"))
    .description("list the messages whose text or reply holds all the words")
    .addOption(status)
    .option("--limit <count>", "how many to list", wholeNumber, 20)
    .action((words: string[], options) => list({ ...options, q: words.join(" ") }));
  command("show <id>", "show a message with its reply and attempts").action(show);
  command("retry [id]", "queue a dead or skipped message again, or all that have --status")
    .addOption(status)
    .option("--agent <id>", "the agent that takes the turn, in place of the config's")
    .option("--reply-to <channel...>", "the channels that get the reply, in place of the config's")
    .action((id, options) => change("retry", id, options));
  command("skip [id]", "give up an unfinished message or dismiss a dead one, or all that have --status")
    .addOption(status)
    .action((id, options) => change("skip", id, options));
}

/** Waits for the agent and prints its reply. Fails as soon as an attempt does, since the wait may then be long. */
export async function awaitReply(options: ApiOptions, ref: MessageRef): Promise<void> {
  for (let pause = 25; ; pause = Math.min(pause * 1.5, SECOND)) {
    const message = await callApi<MessageView>(options, "GET", messagePath(ref));
    const { status, reply, error } = message;
    if (status === "asking") return options.json ? printJson(message) : print(askingText(message));
    const settled = !isUnfinished(status);
    if (settled || error || reply !== null) {
      if (options.json) printJson(message);
      else if (status === "silent") print("(the agent had nothing to report)");
      else if (reply !== null) print(reply);
      for (const { channel, heldUntil } of options.json ? [] : message.deliveries)
        if (heldUntil) printError(`The post to ${channel} waits ${untilQuietEnds(heldUntil)}.`);
      if (status === "done" || status === "silent" || (!settled && !error)) return;
      const fix = settled
        ? `retry it with \`rouse messages retry ${ref.id}\``
        : "Rouse keeps the message and tries again; see `rouse status`";
      throw new RouseError(status, oneLine(error ?? `the message was ${status}`), { fix });
    }
    if (pause < SECOND && pause * 1.5 >= SECOND) {
      if (status === "queued" && (await callApi<StatusReport>(options, "GET", "/api/status")).paused)
        throw new RouseError("paused", "Rouse is paused", {
          fix: "the message is stored, and runs after `rouse resume`",
        });
      if (process.stderr.isTTY) printError("Waiting for the reply…");
    }
    await sleep(pause);
  }
}

async function list(options: Selection & { limit: number; q?: string }): Promise<void> {
  const { session, status, limit, q } = options;
  const path = session ? messagesPath(session) : "/api/messages";
  const messages = await apiList<MessageView>(options, path, "messages", { status, limit, q });
  if (options.json) return printJson({ messages });
  if (messages.length === 0) return print("No messages.");
  const row = ({ timestamp, chatId, status, id, error, text }: MessageView) => [
    clockTime(timestamp),
    chatId,
    status,
    id,
    oneLine(error ?? text, 60),
  ];
  table([[`TIME (${zoneInUse()})`, "SESSION", "STATUS", "ID", "TEXT OR ERROR"], ...messages.map(row)]);
  if (!session && !status && !q) await noteUnlisted(options, messages);
}

/** A plain list keeps half of its first page for ended messages, so a backlog may not fit. */
async function noteUnlisted(options: ApiOptions, listed: MessageView[]): Promise<void> {
  const shown = listed.filter(({ status, trigger }) => isUnfinished(status) && !isOwnPost(trigger)).length;
  if (shown === 0) return;
  const { unfinished } = await callApi<Stats>(options, "GET", "/api/stats");
  if (unfinished > shown)
    print(`\nThis shows ${shown} of ${unfinished} unfinished messages. To see those that wait, add --status queued.`);
}

async function show(id: string, options: Selection): Promise<void> {
  const message = await find(id, options);
  if (options.json) return printJson(message);
  const { attempts, deliveries, toolCalls, warnings, reply } = message;
  const outcome = (error?: string) => (error ? `: ${error}` : "");
  table([
    ["id", message.id],
    ["session", message.chatId],
    ["trigger", message.trigger],
    ["time", zonedTime(message.timestamp)],
    ["status", message.status + outcome(message.error ?? undefined)],
    ...(message.tokens > 0 ? [["used", usedBy(message)]] : []),
    ...(message.digestOf ? [["digest", `part of ${message.digestOf}`]] : []),
    ...(message.digest?.members ?? []).map((id) => ["digest", `also holds ${id}`]),
    ...warnings.map((warning) => ["warning", warning]),
    ...attempts.map(({ at, subject, durationMs, error }) => [
      "attempt",
      `${zonedTime(at)} ${subject}, ${durationMs} ms${outcome(error)}`,
    ]),
    ...toolCalls.map(({ name, error }) => ["tool", name + outcome(error)]),
    ...deliveries.map(({ channel, status, error, heldUntil }) => [
      "channel",
      `${channel} ${status}${heldUntil ? ` ${untilQuietEnds(heldUntil)}` : ""}${outcome(error)}`,
    ]),
  ]);
  const story = [message.digest?.text ?? message.text, ...(message.steps ?? []).map(stepText)];
  if (message.told) story.push(toldText(message.told));
  print(`\n${[...story, ...(reply === null ? [] : [`Reply:\n${reply}`])].join("\n\n")}`);
}

async function change(action: "retry" | "skip", id: string | undefined, options: Selection): Promise<void> {
  const done = action === "retry" ? "Retrying" : "Skipped";
  const { session, status, agent, replyTo } = options;
  if (id) {
    const { chatId } = await find(id, options);
    const message = await callApi(options, "POST", `${messagePath({ sessionId: chatId, id })}/${action}`, {
      agent,
      replyTo,
    });
    return options.json ? printJson(message) : print(`${done} ${id}`);
  }
  if (!status) {
    const fix = `give an id, or a state such as --status ${action === "retry" ? "dead" : "queued"}`;
    throw new RouseError("nothing_chosen", `no message to ${action} was named`, { fix });
  }
  let count = 0;
  let cursor: string | undefined;
  do {
    const body = { session, status, agent, replyTo, cursor };
    const answer = await callApi<{ count: number; nextCursor?: string }>(
      options,
      "POST",
      `/api/messages/${action}`,
      body,
    );
    count += answer.count;
    cursor = answer.nextCursor;
  } while (cursor);
  if (options.json) printJson({ count });
  else print(`${done} ${count} ${count === 1 ? "message" : "messages"}`);
}

function find(id: string, options: Selection): Promise<MessageView> {
  const { session } = options;
  return callApi(
    options,
    "GET",
    session ? messagePath({ sessionId: session, id }) : `/api/messages/${encodeURIComponent(id)}`,
  );
}
