import { type FailureKind, RouseError } from "../lib/errors.ts";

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

export type DataOf<Name extends string> = Name extends keyof BuiltInEvents ? BuiltInEvents[Name] : object;
export type Emit<Result> = <Name extends string>(name: Name, data: DataOf<Name>) => Result;

/** What the handler emits through `emit` cannot lead back to it. */
export type Handler<Data> = (event: BusEvent<Data>, bus: { emit: Emit<Promise<void>> }) => void | Promise<void>;

export interface Subscription {
  /** An event name, with `*` as a wildcard. */
  pattern: string;
  handler: Handler<never>;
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
  | { closed: string; isMended: boolean };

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

const MAX_DATA_BYTES = 64 * 1024;

/** Refuses what only Rouse may emit, and what the bus cannot hold. */
export function checkOutsideEvent(name: unknown, data: unknown): void {
  const refuse = (message: string): RouseError => new RouseError("bad_event", message, { status: 400 });
  if (typeof name !== "string" || !/^[A-Za-z0-9][\w.:-]{0,127}$/.test(name)) {
    throw refuse('an event name is 1 to 128 letters, digits and ": . _ -", such as "backup:finished"');
  }
  if (/^(message|problem|node):/i.test(name)) throw refuse(`only Rouse emits "${name.split(":")[0]}:" events`);
  if (typeof data !== "object" || data === null || Array.isArray(data))
    throw refuse("an event's data is a JSON object");
  if (new Blob([JSON.stringify(data)]).size > MAX_DATA_BYTES) {
    throw new RouseError("too_large", "an event's data is at most 64 KB", { status: 413 });
  }
}
