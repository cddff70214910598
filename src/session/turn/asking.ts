import { refusedResult, withDelay } from "../../agents/models/results.ts";
import type { Ask } from "../../agents/suspension.ts";
import { firstTry } from "../../durable/retry.ts";
import { clip } from "../../lib/text.ts";
import { AGENT_GONE } from "../../texts/nodes.ts";
import { type Decision, isRevision, withdrawal } from "../../types/decision.ts";
import type { Call } from "../../types/step.ts";
import type { SessionContext } from "../context.ts";
import { requestTargets, threadedTargets } from "../reply/threads.ts";
import { noteToolCall } from "../store/progress.ts";
import { isAskedFor, type StoredMessage, textOf } from "../store/record.ts";
import { askingOnNodes } from "./holds.ts";

const FIRST_LINES = 8;
const FIRST_CHARACTERS = 500;

const isUndecided = ({ approval }: Call): boolean => approval !== undefined && !approval.decision;
const isRefused = ({ approval }: Call): boolean => ["denied", "expired"].includes(approval?.decision?.outcome ?? "");

/** A trigger's text may open with the owner's instructions. What came is more telling, so it starts at that line. */
function startOf(stored: StoredMessage): string {
  const { text, outside } = stored.progress.turn.digestText ?? textOf(stored);
  const from = stored.handling.trigger === "owner" ? undefined : outside[0]?.[0];
  return from ? text.slice(text.lastIndexOf("\n", from - 1) + 1) : text;
}

function firstLines(text: string): string {
  const lines = text.split(/\r?\n/).filter((line) => line.trim());
  return clip(
    [...lines.slice(0, FIRST_LINES), ...(lines.length > FIRST_LINES ? ["…"] : [])].join("\n"),
    FIRST_CHARACTERS,
  );
}

/** A session's side of approvals. The desk asks the owner; what is stored here decides what runs. */
export class Asking {
  constructor(private readonly context: SessionContext) {}

  /** Handles an attempt that ended before its reply. The message leaves its line while its next call needs approval. */
  suspend(stored: StoredMessage, asks: Ask[]): void {
    const { app, steps, states, desk } = this.context;
    const { message, handling, progress } = stored;
    const targets = threadedTargets(this.context, stored);
    const turn = { sessionId: message.chatId, messageId: message.id, trigger: handling.trigger, chain: handling.chain };
    const origin = firstLines(app.config.redact(startOf(stored)));
    steps.change(message.id, (calls, { agent, text, node }) => {
      const explanation = firstLines(app.config.redact(text));
      const about = { ...turn, agent, node, targets, origin, explanation, isAskedFor: isAskedFor(stored) };
      for (const { index, input, description, note, id = crypto.randomUUID().slice(-12) } of asks) {
        const call = calls[index];
        if (!call) continue;
        Object.assign(call, { input, approval: { id } });
        desk.open({ ...about, id, tool: call.name, input, description, note });
      }
    });
    const mayGoOn = this.#review(stored);
    progress.run.tries = { ...progress.run.tries, due: 0, failures: 0 };
    states.move(stored, mayGoOn ? "queued" : "asking");
  }

  /** Records a decision. The turn resumes once its next call is decided, even if later calls are not. */
  take(stored: StoredMessage, id: string, decision: Decision): void {
    const { steps, inbox, desk } = this.context;
    const isAsked = (call: Call): boolean => isUndecided(call) && call.approval?.id === id;
    if (!steps.openCalls(stored.message.id).some(isAsked)) return;
    steps.change(stored.message.id, (calls) => {
      for (const call of calls.filter(isAsked)) {
        if (decision.outcome === "withdrawn") desk.withdraw(call, decision.reason);
        else call.approval = { id, decision };
      }
    });
    if (decision.outcome === "approved" && stored.progress.turn.steps?.node)
      stored.progress.run.awaitedAt = requestTargets(this.context, stored);
    if (isRevision(decision)) stored.progress.turn.isRevised = true;
    const mayGoOn = this.#review(stored);
    if (stored.status === "asking" && mayGoOn) this.#resume(stored);
    else inbox.saveProgress(stored);
  }

  #resume(stored: StoredMessage): void {
    const { run } = stored.progress;
    // Reset the attempts, but keep the turn counted in the budget.
    const strikes = Object.fromEntries(Object.keys(run.strikes ?? {}).map((agent) => [agent, 0]));
    Object.assign(run, { tries: firstTry(), strikes });
    this.context.states.move(stored, "queued");
  }

  /** Also withdraws approved calls that have not started, or a retry could run them weeks later. */
  withdraw({ message }: StoredMessage): void {
    this.context.steps.change(message.id, (calls) => {
      for (const call of calls) if (!call.startedAt && !call.result) this.context.desk.withdraw(call);
    });
  }

  /** Makes the desk restore a lost alarm, and withdraws the requests that their node does not know, as after a restore. */
  async recover(): Promise<void> {
    const { app, inbox } = this.context;
    if (!inbox.first("asking")) return;
    const checks = askingOnNodes(this.context).map((stored) => this.#checkNode(stored));
    await Promise.allSettled([app.object("desk").recover(), ...checks]);
  }

  async #checkNode({ message, progress }: StoredMessage): Promise<void> {
    const { app, steps, inbox, store, loop } = this.context;
    const [call] = steps.openCalls(message.id);
    if (!call || (await app.object("node", progress.turn.steps?.node ?? "").isAwaited(call.id))) return;
    const latest = inbox.get(message.id);
    if (latest?.status === "asking") store.transaction(() => this.take(latest, call.id, withdrawal(AGENT_GONE)));
    await loop.schedule();
  }

  /** Cancels a refused call and the later calls, which may depend on it. False if the next call is undecided. */
  #review({ message, progress }: StoredMessage): boolean {
    let open: Call[] = [];
    this.context.steps.change(message.id, (calls, step) => {
      const waiting = calls.filter(({ result }) => !result);
      const refused = waiting.findIndex(isRefused);
      open = refused < 0 ? waiting : waiting.slice(0, refused);
      for (const call of waiting.slice(open.length)) {
        if (!isRefused(call)) this.context.desk.withdraw(call, "an earlier request was not approved");
        const result = refusedResult(call);
        noteToolCall(progress.usage, { name: clip(call.name, 64), error: clip(result.text.text, 500) });
        call.result = withDelay(result, step);
      }
      progress.turn.hasPendingCalls = !step.node && open.length > 0 && calls.some(({ approval }) => approval);
    });
    return !open[0] || !isUndecided(open[0]);
  }
}
