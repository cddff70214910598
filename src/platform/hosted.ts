import type { ObjectKind } from "./types.ts";

export const OBJECT_KINDS = ["Session", "Scheduler", "Mailbox", "EventBus", "Budget", "NodeLink"] as const;

/** What an entry exports. Only the host looks inside. */
export type Hosted = Record<"worker" | ObjectKind, object>;

export const forEachKind = <Value>(create: (kind: ObjectKind) => Value): Record<ObjectKind, Value> =>
  Object.fromEntries(OBJECT_KINDS.map((kind) => [kind, create(kind)])) as Record<ObjectKind, Value>;
