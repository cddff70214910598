import { RouseError } from "../../lib/errors.ts";
import { own } from "../../lib/text.ts";
import { AGENT_GONE, describePermission, PERMISSION, repeatNote } from "../../texts/nodes.ts";
import type { PermissionAnswer, TaskProgress, Turn } from "../../types/agent.ts";
import type { Call } from "../../types/step.ts";
import { fence } from "../prompt.ts";
import { Suspension } from "../suspension.ts";

// Each permission request of a node's agent is stored as a step with one call, and approved like a model's.

/** An agent that dies whenever it asks would otherwise be restarted, and paid, for ever. */
const MAX_LOST = 3;

type Asked = Extract<TaskProgress, { request: unknown }>;

const requestsOf = ({ steps }: Turn): Call[] => steps.all().flatMap(({ node, calls }) => (node ? calls : []));

function lastRequest({ steps }: Turn): { call: Call; place: number } | undefined {
  const all = steps.all();
  const step = all.at(-1);
  return step?.node && step.calls[0] ? { call: step.calls[0], place: all.length - 1 } : undefined;
}

/** Stores the request. Throwing the result makes the turn wait for the owner, with no timeout running. */
export function suspendFor(turn: Turn, node: string, { request, answered }: Asked): Suspension {
  const { id, kind, input, explanation } = request;
  const earlier = requestsOf(turn);
  const note = repeatNote({
    wasInterrupted: earlier.length > 0 && earlier.at(-1)?.id !== answered,
    wasApproved: earlier.some((call) => call.startedAt && JSON.stringify(call.input) === JSON.stringify(input)),
  });
  turn.steps.add({ node, provider: "node", content: [], text: explanation, calls: [{ id, name: kind, input }] }, true);
  return new Suspension([{ index: 0, id, input, description: describePermission(request), note }]);
}

/** The owner's decision on the turn's last request, if it has made one. */
export function answerIn(turn: Turn): PermissionAnswer | undefined {
  const call = lastRequest(turn)?.call;
  if (!call) return undefined;
  const { outcome, reason } = call.approval?.decision ?? {};
  const reply = outcome === "denied" && reason && call.result ? fence(call.result.text) : undefined;
  return { id: call.id, isApproved: outcome === "approved" && !call.result, reply };
}

/** What became of the last request. The agent reads this only if it was lost before it could be told. */
export function lastRequestHint(turn: Turn): string | undefined {
  const call = lastRequest(turn)?.call;
  if (!call) return undefined;
  const start = "The last call that you asked permission for";
  if (call.startedAt) return `${start} was approved, and may have run.`;
  if (call.approval?.decision?.outcome === "withdrawn") return `${start} did not run. Ask again if you still need it.`;
  return `${start} was not approved, and did not run. Do not ask for it again.`;
}

export function failIfOftenLost(turn: Turn): void {
  const lost = requestsOf(turn)
    .slice(-MAX_LOST)
    .filter(({ approval }) => approval?.decision?.outcome === "withdrawn");
  if (lost.length < MAX_LOST || lost.at(-1)?.result) return;
  recordOutcome(turn);
  const cause = `the agent or its computer stopped ${MAX_LOST} times in a row while it waited for your approval`;
  throw new RouseError("agent_lost", cause, { kind: "refused" });
}

/** Records that an approved call may run from now on. If its agent has gone, withdraws the approval instead. */
export async function startApproved(turn: Turn, isAwaited: (id: string) => Promise<boolean>): Promise<void> {
  const last = lastRequest(turn);
  if (!last || last.call.startedAt || !answerIn(turn)?.isApproved) return;
  if (await isAwaited(last.call.id)) turn.steps.start(last.place, 0);
  else turn.steps.withdraw(last.place, 0, AGENT_GONE);
}

/** `answered` is the id of the last request whose answer reached the agent. */
export function recordOutcome(turn: Turn, answered?: string): void {
  const last = lastRequest(turn);
  if (!last || last.call.result) return;
  const { id, startedAt } = last.call;
  const outcome = !startedAt ? "lapsed" : id === answered ? "passedOn" : "cutOff";
  const result = { text: own(PERMISSION[outcome]), isError: outcome !== "passedOn" };
  turn.steps.finish(last.place, new Map([[0, result]]));
}
