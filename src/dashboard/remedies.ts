import type { MessageAction } from "../types/message.ts";
import { ACTION_TAKES } from "../types/message.ts";

export interface Remedy {
  label: string;
  done: string;
  action: MessageAction;
}

const RETRY: Remedy = { label: "Retry", done: "Retried", action: "retry" };
const SKIP: Remedy = { label: "Skip", done: "Skipped", action: "skip" };
const DISMISS: Remedy = { label: "Dismiss", done: "Dismissed", action: "skip" };

/** What the owner can do about a message in this state. */
export function remediesFor(status?: string): Remedy[] {
  if (status === "dead") return [DISMISS, RETRY];
  if (status === "skipped") return [RETRY];
  return ACTION_TAKES.skip.some((each) => each === status) ? [SKIP] : [];
}
