import { diffArrays } from "diff";
import { jsonIn } from "../../lib/client.ts";
import { clip } from "../../lib/text.ts";
import type { Change } from "./admission.ts";
import { fitted } from "./admission.ts";
import { hashOf } from "./hash.ts";
import type { Content } from "./sight.ts";

export interface Snapshot {
  hash: string;
  text: string;
}

/** A snapshot must fit in one row. Its hash also covers the rest. */
const MAX_SNAPSHOT = 400_000;
const MAX_DIFF = 4000;
const MAX_LINE = 400;
/** Bounds the time, which a timeout cannot: a Worker's clock stands still while code runs. */
const MAX_EDITS = 1000;

export const snapshotOf = async ({ essence, text }: Content): Promise<Snapshot> => ({
  hash: await hashOf(essence),
  text: clip(text, MAX_SNAPSHOT),
});

export function changeBetween(before: Snapshot, after: Snapshot, { isJson }: Content): Change {
  const shown = ({ text }: Snapshot): unknown => {
    const value = isJson ? jsonIn(text) : undefined;
    return fitted(value === undefined ? text : value);
  };
  const diff = diffOf(before.hash ? before.text.split("\n") : [], after.text.split("\n"));
  return {
    before: shown(before),
    after: shown(after),
    diff: diff || "(the change is too large, or too far down, to show)",
  };
}

/** The removed and added lines. Each group follows one line of context. */
function diffOf(before: string[], after: string[]): string {
  const parts = diffArrays(before, after, { maxEditLength: MAX_EDITS }) ?? roughDiff(before, after);
  const lines = parts.flatMap(({ value, added, removed }, index) => {
    if (!added && !removed) return index < parts.length - 1 ? `  ${clip(value.at(-1) ?? "", MAX_LINE)}` : [];
    const others = parts[added ? index - 1 : index + 1];
    const counterparts = others?.added || others?.removed ? others.value : [];
    const run = value.map((line, at) => `${added ? "+" : "-"} ${excerpt(line, counterparts[at])}`).join("\n");
    // Removed lines must leave room for added ones.
    return added ? run : clip(run, MAX_DIFF / 4);
  });
  return clip(lines.join("\n"), MAX_DIFF);
}

function roughDiff(before: string[], after: string[]): { value: string[]; added: boolean; removed: boolean }[] {
  const only = (lines: string[], others: Set<string>): string[] => lines.filter((line) => !others.has(line));
  return [
    { value: only(before, new Set(after)), added: false, removed: true },
    { value: only(after, new Set(before)), added: true, removed: false },
  ];
}

/** The part of a long line where it starts to differ from the other. */
function excerpt(line: string, other = ""): string {
  if (line.length <= MAX_LINE) return line;
  let same = 0;
  while (same < line.length && line[same] === other[same]) same++;
  const start = Math.max(same - MAX_LINE / 4, 0);
  return clip(`${start ? "…" : ""}${line.slice(start).toWellFormed()}`, MAX_LINE);
}
