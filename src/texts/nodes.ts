import type { PermissionRequest } from "../types/agent.ts";
import type { Description } from "../types/skill.ts";

/** Follows "Withdrawn, since". */
export const AGENT_GONE = "the agent on your computer is no longer waiting for it";

/** What a receipt says of a request that was not denied. */
export const PERMISSION = {
  passedOn: "The agent got your approval, and ran this itself.",
  lapsed: "The agent had stopped, so this request has lapsed. The agent must ask again.",
  cutOff: "The agent was interrupted after you approved this, so it may have run.",
};

/** Says why a request may look like one that the owner has already had. */
export function repeatNote({ wasInterrupted, wasApproved }: Record<"wasInterrupted" | "wasApproved", boolean>): string {
  return [
    ...(wasInterrupted ? ["The agent was interrupted after its last request, and has taken up the task again."] : []),
    ...(wasApproved ? ["You approved the same call earlier in this task, so it may already have run."] : []),
  ].join(" ");
}

const ACTIONS = new Map([
  ["execute", "run a command"],
  ["edit", "change a file"],
  ["delete", "delete files"],
  ["move", "move files"],
  ["read", "read a file"],
  ["search", "search files"],
  ["fetch", "use the web"],
]);

export const actionOf = (kind: string): string => ACTIONS.get(kind) ?? "use a tool";

const LABELS = {
  command: "Command",
  file_path: "File",
  old_string: "Old text",
  new_string: "New text",
  description: "The agent's description",
};

/** A coding agent's request in words. Its title is left out where it only repeats the command. */
export function describePermission({ kind, title, input, folder }: PermissionRequest): Description {
  const added = { ...(title && title !== input.command && { Tool: title }), Folder: folder };
  // An added field must not hide one of the input's.
  const values = Object.fromEntries(Object.entries(added).filter(([name]) => !Object.hasOwn(input, name)));
  return { action: actionOf(kind), labels: LABELS, values };
}
