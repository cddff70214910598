import type * as z from "zod";
import { RouseError } from "../lib/errors.ts";
import type { Mistake } from "./issues.ts";
import { unknown } from "./issues.ts";

export interface Entry {
  id: string;
  /** Set when a secret that the entry needs is unset or invalid. */
  off?: { cause: string; fix: string };
}

/** An agent, a skill or a channel. Its `type` names its kind. */
export interface TypedEntry extends Entry {
  type: string;
}

export type EntryOf<Schema extends z.ZodType> = z.output<Schema> & Entry;

/** One of the file's lists. The loader knows a list only by this. */
export interface List<Item extends Entry = Entry> {
  /** Its key in the file. */
  key: string;
  /** Shown by editors. */
  about: string;
  schema: z.ZodType<Item>;
  /** The mistakes between its entries, each with a path that starts at an entry's index. */
  check?(entries: Item[], file: { url?: string }): Mistake[];
  /** Ids that exist without an entry. An entry may take one of them unless that is `reserved`. */
  builtIn?: { ids: string[]; reserved?: string[] };
}

/** The entry with this id. One that is unknown or off is a wrong set-up, so its messages wait. */
export function usable<Item extends Entry>(list: Item[], noun: string, id: string): Item {
  const entry = list.find((each) => each.id === id);
  if (entry && !entry.off) return entry;
  const details = { kind: "setup", status: 503 } as const;
  if (entry?.off) {
    throw new RouseError("switched_off", `${noun} ${id} is off: ${entry.off.cause}`, {
      ...details,
      fix: entry.off.fix,
    });
  }
  const ids = list.map((each) => each.id);
  const flag = { agent: "--agent", channel: "--reply-to" }[noun];
  const fix = `add it to openclaw.json${flag ? `, or skip its messages and retry them with ${flag}` : ""}`;
  throw new RouseError(`unknown_${noun}`, unknown(noun, id, ids), { ...details, fix });
}

/** The owner's code for a `custom` entry. */
export function ownCode<Code>(given: Record<string, Code> | undefined, noun: string, id: string): Code {
  const code = given?.[id];
  if (code) return code;
  throw new RouseError("no_extension", `the custom ${noun} "${id}" has no code`, {
    kind: "setup",
    status: 503,
    fix: `pass it to Rouse as ${noun}s["${id}"]`,
  });
}

/** Adds the entry's `options` to what the owner's code receives. They are copied, so it cannot change the config. */
export const withOptions = <Given extends object>(given: Given, { options }: { options?: unknown }): Given => ({
  ...given,
  options: structuredClone(options),
});
