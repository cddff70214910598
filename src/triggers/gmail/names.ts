import type { GmailConfig } from "../../config/schema.ts";

/** The topic as Google names it; `undefined` for an account that polls. */
export function topicOf({ pubsubTopicName: name, gcpProjectId }: GmailConfig): string | undefined {
  return !name || name.startsWith("projects/") ? name : `projects/${gcpProjectId}/topics/${name}`;
}

export const sameName = (a: string, b: string): boolean => a.toLowerCase() === b.toLowerCase();
