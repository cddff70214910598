// The one trust rule, for notes and jobs. Only the owner gives standing orders.
//
//   The turn                              Trust         A note           A job
//   has read no outside text              clean         trusted          acts
//   has read some, and answers the owner  onceApproved  needs approval   needs approval
//   any other                             untrusted     fenced           becomes a reminder

import { RouseError } from "../lib/errors.ts";
import type { Turn } from "../types/agent.ts";
import type { Editor, Trust } from "../types/trust.ts";

export function trustOf(turn: Turn): Trust {
  if (turn.isClean()) return "clean";
  return turn.handling.trigger === "owner" ? "onceApproved" : "untrusted";
}

export const editorOf = (turn: Turn): Editor => ({ trigger: turn.handling.trigger, trust: trustOf(turn) });

/** An untrusted turn can change or remove only what its own trigger made. */
export function requireRightToChange({ trigger, trust }: Editor, madeBy: string, thing: "note" | "job"): void {
  if (trust !== "untrusted" || trigger === madeBy) return;
  const cause = `this turn has read outside text, so it can change or remove only a ${thing} that ${trigger} made`;
  throw new RouseError(`not_own_${thing}`, cause, { status: 403 });
}
