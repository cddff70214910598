/** The Durable Object classes that users export and bind. Another one would need an edit in every project. */
const CLASSES = ["Session", "Scheduler", "Mailbox", "EventBus", "Budget", "NodeLink"] as const;
export type ObjectClass = (typeof CLASSES)[number];

/**
 * The class and name prefix of each kind of object. A new kind shares a class, under a prefix that ends in a colon,
 * which no id contains. It cannot share `Session`, whose names the owner chooses.
 */
const HOMES = {
  session: ["Session", ""],
  scheduler: ["Scheduler", ""],
  mailbox: ["Mailbox", ""],
  poller: ["Mailbox", "poller:"],
  bus: ["EventBus", ""],
  arrivals: ["EventBus", "arrivals:"],
  gate: ["Budget", ""],
  desk: ["Budget", "desk:"],
  memory: ["Budget", "memory:"],
  gaps: ["Budget", "gaps:"],
  doctor: ["Budget", "doctor:"],
  mcp: ["Budget", "mcp:"],
  node: ["NodeLink", ""],
} as const satisfies Record<string, [ObjectClass, "" | `${string}:`]>;
export type ObjectKind = keyof typeof HOMES;

export function addressOf(kind: ObjectKind, name: string): [ObjectClass, string] {
  const [objectClass, prefix] = HOMES[kind];
  return [objectClass, prefix + name];
}

/** The reverse of `addressOf`. */
export function objectAt(objectClass: ObjectClass, address: string): { kind: ObjectKind; name: string } {
  const [[kind, [, prefix]]] = Object.entries(HOMES)
    .filter(([, [home, prefix]]) => home === objectClass && address.startsWith(prefix))
    .sort(([, [, a]], [, [, b]]) => b.length - a.length) as [[ObjectKind, (typeof HOMES)[ObjectKind]]];
  return { kind, name: address.slice(prefix.length) };
}

export const forEachClass = <Value>(create: (objectClass: ObjectClass) => Value): Record<ObjectClass, Value> =>
  Object.fromEntries(CLASSES.map((objectClass) => [objectClass, create(objectClass)])) as Record<ObjectClass, Value>;
