import type { Label } from "./client.ts";

/** Gmail ignores case in addresses and in the names of labels. */
export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();

export const findLabel = (labels: Label[], wanted: string): Label | undefined =>
  labels.find(({ id, name }) => id === wanted || sameName(name, wanted));
