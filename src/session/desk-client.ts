import type { Work } from "../durable/alarm-loop.ts";
import { Outbox } from "../durable/outbox.ts";
import type { Reporter } from "../events/reporter.ts";
import type { Store } from "../platform/store.ts";
import type { App } from "../types/app.ts";
import type { ApprovalRequest } from "../types/approval.ts";
import { canWithdraw, withdrawal } from "../types/decision.ts";
import type { Call } from "../types/step.ts";

type DeskCall = { open: ApprovalRequest } | { withdraw: string; reason?: string };

const LANE = "desk";
export const APPROVALS_SUBJECT = "storage:(approvals)";

/** A session's calls to the desk, which asks the owner. */
export class DeskClient {
  readonly #outbox: Outbox<DeskCall>;

  constructor(app: App, store: Store, reporter: Reporter) {
    this.#outbox = new Outbox(app.config, store, "errands", {
      send: (call) =>
        "open" in call ? app.object("desk").open(call.open) : app.object("desk").withdraw(call.withdraw, call.reason),
      onTried(problem) {
        if (problem) reporter.open({ ...problem, subject: APPROVALS_SUBJECT });
        else reporter.close(APPROVALS_SUBJECT);
      },
    });
  }

  open(request: ApprovalRequest): void {
    this.#outbox.push(LANE, { open: request });
  }

  /** Withdraws the request of a call that has not started. The caller stores the call, in the same transaction. */
  withdraw({ approval }: Call, reason?: string): void {
    if (!approval || !canWithdraw(approval.decision)) return;
    approval.decision = withdrawal(reason);
    this.#outbox.push(LANE, { withdraw: approval.id, reason });
  }

  work(): Work[] {
    return this.#outbox.sending();
  }
}
