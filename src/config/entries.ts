import { RouseError } from "../lib/errors.ts";
import { unknown } from "./issues.ts";
import type { Switchable } from "./schema.ts";

/** The entry with this id. One that is unknown or off is a wrong set-up, so its messages wait. */
export function usable<Entry extends Switchable & { id: string }>(list: Entry[], kind: string, id: string): Entry {
  const entry = list.find((each) => each.id === id);
  if (entry && !entry.off) return entry;
  const details = { kind: "setup", status: 503 } as const;
  if (entry?.off) {
    throw new RouseError("switched_off", `${kind} ${id} is off: ${entry.off.cause}`, {
      ...details,
      fix: entry.off.fix,
    });
  }
  const ids = list.map((each) => each.id);
  throw new RouseError(`unknown_${kind}`, unknown(kind, id, ids), { ...details, fix: "add it to openclaw.json" });
}

/** The owner's code for a `custom` entry. */
export function ownCode<Code>(given: Record<string, Code> | undefined, kind: string, id: string): Code {
  const code = given?.[id];
  if (code) return code;
  throw new RouseError("no_extension", `the custom ${kind} "${id}" has no code`, {
    kind: "setup",
    status: 503,
    fix: `pass it to Rouse as ${kind}s["${id}"]`,
  });
}
