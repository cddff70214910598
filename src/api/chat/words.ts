import { type MarkedText, slice } from "../../lib/text.ts";
import { dispatchInbound } from "../../session/dispatch.ts";
import { COMMANDS } from "../../texts/commands.ts";
import type { App } from "../../types/app.ts";
import type { Command } from "../../types/chat.ts";
import type { Handling, InboundMessage } from "../../types/message.ts";
import { runCommand } from "./commands.ts";

/** In a group, Telegram adds the bot's name to a command. Phones capitalise the first word. */
const COMMAND = /^\s*\/([a-z]+)(?:@\w+)?(?:\s+|$)/i;

/** The command with which the owner's own words begin. Only `/new` may have more words after it. */
function commandIn({ text, outside }: MarkedText): { name: Command | "new"; length: number } | undefined {
  const [{ length } = "", word = ""] = COMMAND.exec(text) ?? [];
  const name = word.toLowerCase();
  if (!Object.hasOwn(COMMANDS, name) || outside.some(([start]) => start < length)) return undefined;
  return name === "new" || length === text.length ? { name: name as Command | "new", length } : undefined;
}

export const isCommand = (text: MarkedText): boolean => commandIn(text) !== undefined;

export const actsOnArrival = (text: MarkedText): boolean => (commandIn(text)?.name ?? "new") !== "new";

/** Takes what the owner wrote, in a chat or through the API, as a command or as a message for the agent. */
export async function dispatchOwnersWords(
  app: App,
  message: InboundMessage,
  handling: Handling,
  options?: { edgeCache: boolean },
): Promise<"accepted" | "duplicate"> {
  const { trigger, replyTo, meant, outside = [] } = handling;
  const command = commandIn({ text: message.text, outside });
  if (!command) return dispatchInbound(app, message, handling, options);
  const { name, length } = command;
  if (name !== "new") {
    const { raw, ...known } = message;
    return runCommand(app, name, { message: { ...known, text: `/${name}` }, handling: { trigger, replyTo, meant } });
  }

  // Any words after `/new` are a message of their own, the first of the new conversation.
  const { text, outside: moved } = slice({ text: message.text, outside }, length, message.text.length);
  const reset = { ...message, id: text ? `${message.id}:new` : message.id, text: "/new" };
  const status = await dispatchInbound(app, reset, { trigger, replyTo: text ? [] : replyTo, resets: true }, options);
  if (!text) return status;
  return dispatchInbound(app, { ...message, text }, { ...handling, outside: moved }, options);
}
