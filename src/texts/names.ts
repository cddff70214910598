// The texts in this folder are for someone with a phone, no manual and no terminal. Each says what happened, what
// happens next, and what they can do from the chat.

/** What a post's reader can use: the commands, if its channel listens, and the dashboard's address, if known. */
export interface Means {
  hasChat: boolean;
  isOnSlack: boolean;
  url?: string;
}

const NOUNS: Record<string, string> = {
  agent: "the agent",
  channel: "the channel",
  node: "the computer",
  skill: "the skill",
  storage: "the storage for",
  handler: "the event handler",
  cron: "the job",
  webhook: "the webhook",
  gmail: "the mailbox",
  watch: "the watch",
  event: "the event trigger",
};

const NAMES: Record<string, string> = {
  owner: "your message",
  mcp: "an app that uses Rouse",
  followup: "a follow-up",
  "storage:(events)": "the storage for events",
  "storage:(approvals)": "the storage for approval requests",
};

/** A problem's subject or a trigger's key in words: `gmail:work` is `the mailbox "work"`. */
export function nameOf(subject: string): string {
  if (Object.hasOwn(NAMES, subject)) return NAMES[subject] ?? subject;
  const [kind = "", ...id] = subject.split(":");
  return Object.hasOwn(NOUNS, kind) && id.length > 0 ? `${NOUNS[kind]} "${id.join(":")}"` : subject;
}

/** With its address, if Rouse knows that. */
export const dashboardAt = (url?: string): string => (url ? `the dashboard (${url})` : "the dashboard");

/** Leaves out a fix that needs a terminal. The dashboard and `rouse status` show those. */
export const stepText = (fix?: string): string =>
  fix && !/\b(rouse|npx) [a-z]/.test(fix) ? `To fix it: ${fix.replace(/\.$/, "")}. ` : "";

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
