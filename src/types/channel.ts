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
  /** How often what led to it has been posted to a webhook of Rouse's. */
  hops: number;
  signal: AbortSignal;
  /** Those of a `custom` entry, with its secrets filled in. */
  options?: unknown;
}

/** Where a service says that a post went. */
export interface Posted {
  chat?: string;
  postId?: string;
}

/** For a channel whose owners can answer a request for approval with a press. Its texts are plain. */
export interface Buttons {
  ask(post: Post, request: PostedRequest): Promise<Posted>;
  /** Replaces a post's text, and takes its buttons away. */
  close(post: Required<Posted>, text: string, signal: AbortSignal): Promise<void>;
}

/** In a message's chain, a post from a webhook channel to a webhook. The header carries their count. */
export const HOP = "post";
export const HOPS_HEADER = "rouse-hops";

export interface Channel {
  /** A Markdown reply as the parts to send, always the same for the same reply. Default: the text, whole. */
  split?(reply: MarkedText): string[];
  /** Sends one part in at most two requests, or throws a `RouseError` whose `kind` says how to retry. */
  send(post: Post): Promise<void> | Promise<Posted | undefined>;
  buttons?: Buttons;
  /** The chat of a post that names none. */
  defaultChat?: string;
  /** A thread is named by its first post, and so are the answers in it. Otherwise an answer names one post. */
  hasPostThreads?: boolean;
  /** Default 30 s. */
  timeoutMs?: number;
  /** A send that timed out or was cut off may have arrived, and is not to be repeated. */
  unsafeToRepeat?: boolean;
}
