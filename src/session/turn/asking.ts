import { refusedResult, withDelay } from "../../agents/models/results.ts";
import type { Ask } from "../../agents/suspension.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import { Outbox } from "../../durable/outbox.ts";
import { firstTry } from "../../durable/retry.ts";
import { clip } from "../../lib/text.ts";
import { iso } from "../../lib/time.ts";
import type { ApprovalRequest } from "../../types/approval.ts";
import type { Decision } from "../../types/decision.ts";
import type { Call } from "../../types/step.ts";
import type { SessionContext } from "../context.ts";
import { inThread } from "../reply/threads.ts";
import { destinationFor } from "../routing.ts";
import { noteToolCall } from "../store/progress.ts";
import type { StoredMessage } from "../store/record.ts";

type DeskCall = { open: ApprovalRequest } | { withdraw: string; reason?: string };

const LANE = "desk";
export const APPROVALS_SUBJECT = "storage:(approvals)";

const isUndecided = ({ approval }: Call): boolean => approval !== undefined && !approval.decision;
const isRefused = ({ approval }: Call): boolean => ["denied", "expired"].includes(approval?.decision?.outcome ?? "");

/** A session's side of approvals. The desk asks the owner; what is stored here decides what runs. */
export class Asking {
  readonly #outbox: Outbox<DeskCall>;

  constructor(private readonly context: SessionContext) {
    const { app, store, reporter } = context;
    this.#outbox = new Outbox(app.config, store, "errands", {
      send: (call) =>
        "open" in call ? app.object("desk").open(call.open) : app.object("desk").withdraw(call.withdraw, call.reason),
      onTried(problem) {
        if (problem) reporter.open({ ...problem, subject: APPROVALS_SUBJECT });
        else reporter.close(APPROVALS_SUBJECT);
      },
    });
  }

  /** Handles an attempt that ended before its reply. The message leaves its line while its next call needs approval. */
  suspend(stored: StoredMessage, asks: Ask[]): void {
    const { steps, states } = this.context;
    const { message, handling, progress } = stored;
    const targets = destinationFor(this.context, stored).targets.map((target) => inThread(this.context, target));
    const turn = { sessionId: message.chatId, messageId: message.id, trigger: handling.trigger, chain: handling.chain };
    steps.change(message.id, (calls, { agent }) => {
      for (const { index, input } of asks) {
        const call = calls[index];
        if (!call) continue;
        const id = crypto.randomUUID().slice(-12);
        Object.assign(call, { input, approval: { id } });
        this.#outbox.push(LANE, { open: { ...turn, id, agent, targets, tool: call.name, input } });
      }
    });
    const mayGoOn = this.#review(stored);
    progress.run.tries = { ...progress.run.tries, due: 0, failures: 0 };
    states.move(stored, mayGoOn ? "queued" : "asking");
  }

  /** Records a decision. The turn resumes once its next call is decided, even if later calls are not. */
  take(stored: StoredMessage, id: string, decision: Decision): void {
    const { steps, inbox } = this.context;
    const isAsked = (call: Call): boolean => isUndecided(call) && call.approval?.id === id;
    if (!steps.openCalls(stored.message.id).some(isAsked)) return;
    steps.change(stored.message.id, (calls) => Object.assign(calls.find(isAsked)?.approval ?? {}, { decision }));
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
      for (const call of calls) if (!call.startedAt && !call.result) this.#withdraw(call);
    });
  }

  /** Makes the desk restore a lost alarm, if a message here is waiting for approval. */
  async remindDesk(): Promise<void> {
    const { app, inbox } = this.context;
    if (inbox.first("asking"))
      await app
        .object("desk")
        .recover()
        .catch(() => {});
  }

  work(): Work[] {
    return this.#outbox.sending();
  }

  /** Cancels a refused call and the later calls, which may depend on it. False if the next call is undecided. */
  #review({ message, progress }: StoredMessage): boolean {
    let open: Call[] = [];
    this.context.steps.change(message.id, (calls, step) => {
      const waiting = calls.filter(({ result }) => !result);
      const refused = waiting.findIndex(isRefused);
      open = refused < 0 ? waiting : waiting.slice(0, refused);
      for (const call of waiting.slice(open.length)) {
        if (!isRefused(call)) this.#withdraw(call, "an earlier call was not approved");
        const result = refusedResult(call);
        noteToolCall(progress.usage, { name: clip(call.name, 64), error: clip(result.text.text, 500) });
        call.result = withDelay(result, step);
      }
      progress.turn.hasPendingCalls = open.length > 0 && calls.some(({ approval }) => approval);
    });
    return !open[0] || !isUndecided(open[0]);
  }

  #withdraw({ approval }: Call, reason?: string): void {
    if (!approval) return;
    if (!approval.decision) this.#outbox.push(LANE, { withdraw: approval.id, reason });
    else if (approval.decision.outcome !== "approved") return;
    approval.decision = { outcome: "withdrawn", at: iso(Date.now()), reason };
  }
}
