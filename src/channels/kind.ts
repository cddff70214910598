import * as z from "zod";
import type { TypedEntry } from "../config/entries.ts";
import * as field from "../config/fields.ts";
import type { Mistake } from "../config/issues.ts";
import { concat, type MarkedText, own } from "../lib/text.ts";
import type { Channel } from "../types/channel.ts";
import type { Download, FileInfo } from "../types/file.ts";
import type { Kind } from "../types/kind.ts";
import type { PostedRequest } from "../types/message.ts";
import type { Sender } from "../types/sender.ts";
import { quietHoursField } from "./quiet-hours.ts";

export type ChatFile = FileInfo & { ref: string };

/** The post that a message answers. */
export interface Quote {
  text?: string;
  /** The error's code, if the post could not be fetched. */
  failure?: string;
  /** The part of it that the sender picked. */
  excerpt?: string;
  files: ChatFile[];
}

/** A person's message in a chat, whatever the service. */
export interface ChatMessage {
  user: string;
  chat: string;
  thread?: string;
  /** Unique within the chat, for one `bot`. */
  id: string;
  /** See `Channel.bot`. */
  bot?: string;
  /** Other people's words in it are marked as outside text. */
  text: MarkedText;
  /** It passes on someone else's words or files. */
  isForwarded: boolean;
  /** The files that Rouse can open. */
  files: ChatFile[];
  /** Shared by the messages of one album. */
  album?: string;
  seconds: number;
  /** The id of the post that it answers, or of the first in its thread. */
  answers?: string;
  /** The post that it answers. Called only for an owner's message, since it may cost a request. */
  quoted(): Promise<Quote | undefined>;
  /** Adds the reaction that shows it was heard. */
  react(signal: AbortSignal): Promise<unknown>;
}

/** A press on a button of a request for approval. */
export interface Press {
  user: string;
  /** The button's value from `buttonsFor`. It is untrusted: a user can send any value. */
  value: string;
  /** Answers the one who pressed, and no one else. `isRefusal` if the press changed nothing. */
  tell(text: string, isRefusal: boolean, signal: AbortSignal): Promise<unknown>;
}

/** A request has an Approve button only if the post shows all of its input. */
export const buttonsFor = ({ id, isWhole }: PostedRequest): { label: string; value: string; approves: boolean }[] => [
  ...(isWhole ? [{ label: "Approve", value: `approve:${id}`, approves: true }] : []),
  { label: "Deny", value: `deny:${id}`, approves: false },
];

/** How a channel takes the owner's messages at `POST /channel/:id`. */
export interface Listener {
  sender: Sender;
  secret: string;
  owners: string[];
  /** Answers go to the session that wrote the post. */
  threads?: boolean;
  /** Returns `undefined` for anything but a person's new message. */
  hear(payload: unknown): ChatMessage | undefined;
  /** Returns `undefined` for anything but a button press. */
  press(payload: unknown): Press | undefined;
  /** One of a message's files, in base64. */
  download(ref: string, limits: Download): Promise<string>;
}

const anyChannel = {
  approvals: z.boolean().optional().describe("Requests for approval get a link, with which any reader can decide."),
  quietHours: quietHoursField.optional().describe('Posts wait during these hours, such as "22:00-07:30".'),
};

/** The schema of one type of channel: what all channels have, and its own fields. */
export const channelSchema = <Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) =>
  field.variant(type, { ...anyChannel, ...shape });

export type ChannelEntry = TypedEntry & z.output<z.ZodObject<typeof anyChannel>>;

export interface ChannelKind<Item extends ChannelEntry = ChannelEntry> extends Kind<Item, Channel> {
  /** Unset for an entry that only sends. */
  listener?(entry: Item): Listener | undefined;
  /** Mistakes in an entry as it is written. Unlike the schema, this never sees the value of a secret. */
  check?(entry: Item): Mistake[];
}

type Listening = Partial<Pick<Listener, "secret" | "owners" | "threads">>;

export const ownersField = z
  .array(field.chatId)
  .min(1)
  .optional()
  .describe("The ids of the users whose messages are answered.");

export const threadsField = z.boolean().optional().describe("Your answer to a post goes to the session that wrote it.");

/** `key` is the channel's way to listen without a webhook, and `value` is what the entry sets it to. */
export function checkListening({ secret, owners, threads }: Listening, key: string, value: unknown): string | false {
  if (value) return !owners && `needs "owners" for "${key}"`;
  if (!secret !== !owners) return `needs both "secret" and "owners" to listen, or "${key}" and "owners"`;
  return Boolean(threads) && !owners && 'needs "secret" and "owners" for "threads", or it would not hear your answers';
}

export const listenerFor = (
  { secret = "", owners, threads }: Listening,
  sender: Sender,
  handlers: Pick<Listener, "hear" | "press" | "download">,
): Listener | undefined => owners && { sender, secret, owners, threads, ...handlers };

/** The pieces of a message that have any text, as paragraphs. */
export const paragraphs = (pieces: MarkedText[]): MarkedText =>
  concat(
    pieces
      .filter(({ text }) => text.trim())
      .flatMap((piece) => [own("\n\n"), piece])
      .slice(1),
  );
