import type { MarkedText } from "../lib/text.ts";
import type { PostedRequest, Target } from "./message.ts";

export interface Post {
  /** The id of the message that is answered. */
  id: string;
  sessionId: string;
  /** One of the parts that `split` gave. */
  text: string;
  /** Counted from 1. Unset for a reply that is one post. */
  part?: { number: number; of: number };
  target: Target;
  /** How many times this message's chain has been posted to one of Rouse's own webhooks. */
  hops: number;
  signal: AbortSignal;
  /** The options of a `custom` entry, with its secrets filled in. */
  options?: unknown;
}

/** Where a service says that a post went. */
export interface Posted {
  chat?: string;
  postId?: string;
}

/** For a channel whose owners can answer a request for approval with a press. Its texts are plain. */
export interface Buttons {
  /** Without `request` the post has no buttons, since more parts follow. */
  ask(post: Post, request?: PostedRequest): Promise<Posted>;
  /** Replaces a post's text, and takes its buttons away. */
  close(post: Required<Posted>, text: string, signal: AbortSignal): Promise<void>;
}

/** Marks a post from a webhook channel to a webhook in a message's chain. A header carries the count. */
export const HOP = "post";
export const HOPS_HEADER = "rouse-hops";

export interface Channel {
  /** Splits a Markdown reply into parts. It must be deterministic. By default the reply is one part. */
  split?(reply: MarkedText): string[];
  /** Sends one part in at most two requests, or throws a `RouseError` whose `kind` says how to retry. */
  send(post: Post): Promise<void> | Promise<Posted | undefined>;
  buttons?: Buttons;
  /** The chat of a post that names none. */
  defaultChat?: string;
  /** The bot's id, where each bot numbers its messages from 1. Another bot's message can then have the same number. */
  bot?: string;
  /** Whether answers refer to their thread's first post. Otherwise an answer refers to a single post. */
  hasPostThreads?: boolean;
  /** Default 30 s. */
  timeoutMs?: number;
  /** A send that timed out or was interrupted may have arrived, so it must not be retried. */
  unsafeToRepeat?: boolean;
}
