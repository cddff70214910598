import type { FailureKind } from "../errors.ts";

export interface MessageEnded {
  sessionId: string;
  messageId: string;
  trigger: string;
  durationMs: number;
  tokens: number;
  error?: string;
  /** The start of the message's text and of its reply. */
  text: string;
  reply?: string;
  agent?: string;
  /** The channels that took the reply. */
  channels: string[];
}

interface ProblemChanged {
  subject: string;
  cause: string;
}

export interface BuiltInEvents {
  "message:done": MessageEnded;
  "message:silent": MessageEnded;
  "message:skipped": MessageEnded;
  "message:dead": MessageEnded;
  "problem:opened": ProblemChanged;
  "problem:closed": ProblemChanged;
  "node:connected": { node: string };
  "node:disconnected": { node: string };
  "skill:gmail:archive_completed": { sessionId: string; count: number; timestamp: string };
}

export interface BusEvent<Data = Record<string, unknown>> {
  id: string;
  name: string;
  data: Data;
  timestamp: string;
}

export interface Subscription {
  /** An event name, with `*` as a wildcard. */
  pattern: string;
  handler(event: BusEvent): void | Promise<void>;
}

/** Something that does not work at present. */
export interface Problem {
  /** `agent:<id>`, `channel:<id>`, `node:<name>` or a trigger, such as `gmail:<id>`. */
  subject: string;
  /** `dead` is a message that was given up. */
  kind: Exclude<FailureKind, "failed" | "refused"> | "dead";
  code: string;
  cause: string;
  /** The command or step that mends it. */
  fix?: string;
  /** The event triggers that led to it. */
  chain?: string[];
}

/** One entry of an object's report to the bus. */
export type Notice =
  | { event: { name: string; data: object; chain?: string[] } }
  | { opened: Problem }
  | { closed: string }
  | { died: Problem };

export function matchesPattern(pattern: string, name: string): boolean {
  const [head = "", ...rest] = pattern.split("*");
  const tail = rest.pop();
  if (tail === undefined) return name === head;
  let position = name.startsWith(head) ? head.length : -1;
  for (const piece of rest) {
    const found = position < 0 ? -1 : name.indexOf(piece, position);
    position = found < 0 ? -1 : found + piece.length;
  }
  return position >= 0 && name.slice(position).endsWith(tail);
}
