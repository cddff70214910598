import type { Work } from "../../durable/alarm-loop.ts";
import { Errands } from "../../durable/errands.ts";
import { firstTry } from "../../durable/retry.ts";
import { iso } from "../../lib/time.ts";
import type { ApprovalRequest } from "../../types/approval.ts";
import type { Decision } from "../../types/decision.ts";
import type { Call } from "../../types/step.ts";
import type { SessionContext } from "../context.ts";
import { inThread } from "../reply/threads.ts";
import type { StoredMessage } from "../store/record.ts";
import { destinationFor } from "../store/record.ts";

type Errand = { open: ApprovalRequest } | { withdraw: string };

const LANE = "desk";

const isUndecided = ({ approval }: Call): boolean => approval !== undefined && !approval.decision;

/** A session's side of approvals. The desk asks the owner; what is stored here decides what runs. */
export class Asking {
  readonly #errands: Errands<Errand>;

  constructor(private readonly context: SessionContext) {
    const { app, store } = context;
    this.#errands = new Errands(app.config, store, (errand) =>
      "open" in errand ? app.object("desk").open(errand.open) : app.object("desk").withdraw(errand.withdraw),
    );
  }

  /** The message steps aside until each of these calls of its last step is decided. */
  begin(stored: StoredMessage, asks: number[], agent: string): void {
    const { steps, states } = this.context;
    const { message, handling } = stored;
    const targets = destinationFor(this.context, stored).targets.map((target) => inThread(this.context, target));
    const turn = { sessionId: message.chatId, messageId: message.id, trigger: handling.trigger, chain: handling.chain };
    steps.change(message.id, (calls) => {
      for (const call of calls.filter((_, index) => asks.includes(index))) {
        const id = crypto.randomUUID().slice(-12);
        call.approval = { id };
        this.#errands.add(LANE, { open: { ...turn, id, agent, targets, tool: call.name, input: call.input ?? {} } });
      }
    });
    states.move(stored, "asking");
  }

  /** With the last decision, the message is next in line. */
  take(stored: StoredMessage, id: string, decision: Decision): void {
    const { steps, states } = this.context;
    if (stored.status !== "asking") return;
    steps.change(stored.message.id, (calls) => {
      const { approval } = calls.find((call) => isUndecided(call) && call.approval?.id === id) ?? {};
      if (!approval) return;
      approval.decision = decision;
      if (calls.some(isUndecided)) return;
      Object.assign(stored.progress, { tries: firstTry(), isDecided: true, replaced: undefined });
      states.move(stored, "queued");
    });
  }

  /** An approval whose call has not begun is taken back too, or a retry would run it weeks later. */
  withdraw({ message }: StoredMessage): void {
    this.context.steps.change(message.id, (calls) => {
      for (const { approval, startedAt, result } of calls) {
        if (!approval || startedAt || result) continue;
        if (!approval.decision) this.#errands.add(LANE, { withdraw: approval.id });
        else if (approval.decision.outcome !== "approved") continue;
        approval.decision = { outcome: "withdrawn", at: iso(Date.now()) };
      }
    });
  }

  /** Has the desk replace an alarm that it has lost, if anything here waits for it. */
  async remindDesk(): Promise<void> {
    const { app, inbox } = this.context;
    if (inbox.first("asking"))
      await app
        .object("desk")
        .recover()
        .catch(() => {});
  }

  work(): Work[] {
    return this.#errands.work();
  }
}
