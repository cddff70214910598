import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { RouseError } from "../../lib/errors.ts";
import { decisionWords } from "../../texts/decisions.ts";
import type { ApprovalView } from "../../types/approval.ts";
import { MAX_REASON } from "../../types/approval.ts";
import type { Decision } from "../../types/decision.ts";
import { callApi } from "../api.ts";
import { absolute } from "../format.ts";
import { ActionButton } from "./action-button.tsx";

/** The answer to a request for approval, and then its decision in the same place, whoever made it. */
export function Decide({ id, decision: known }: { id: string; decision?: Decision }): VNode {
  const [reason, setReason] = useState("");
  const [answered, setAnswered] = useState<{ decision?: Decision; approve: boolean }>();
  const decision = known ?? answered?.decision;
  const isOverruled = answered && answered.approve !== (decision?.outcome === "approved");

  async function answer(approve: boolean): Promise<void> {
    const path = `/approvals/${id}`;
    const body = { approve, reason: reason.trim() || undefined };
    const { decision } = await callApi<ApprovalView>("POST", path, body).catch((error) =>
      RouseError.from(error).code === "decided" ? callApi<ApprovalView>("GET", path) : Promise.reject(error),
    );
    setAnswered({ decision, approve });
  }

  return (
    <div class="decide">
      <div class="actions" inert={Boolean(decision)}>
        <input
          aria-label="Reason"
          placeholder="Why not, or what to change"
          maxLength={MAX_REASON}
          value={reason}
          onInput={(event) => setReason(event.currentTarget.value)}
        />
        <ActionButton label="Deny" work={() => answer(false)} />
        <ActionButton
          label="Approve"
          ask={reason.trim() && "Approve ignores what you wrote. Approve the request as it is?"}
          work={() => answer(true)}
        />
      </div>
      {decision && (
        <p role={isOverruled ? "alert" : "status"} class={isOverruled ? "bad" : "small"}>
          {isOverruled && `Your ${answered.approve ? "Approve" : "Deny"} came too late. `}
          {decisionWords(decision)} {[absolute(decision.at), decision.by].filter(Boolean).join(", by ")}
          {decision.outcome === "denied" && decision.reason && `: ${decision.reason}`}
        </p>
      )}
    </div>
  );
}
