import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { MAX_REASON } from "../../types/approval.ts";
import { callApi } from "../api.ts";
import { ActionButton } from "./action-button.tsx";

/** The answer to a request for approval. */
export function Decide({ id }: { id: string }): VNode {
  const [reason, setReason] = useState("");
  const answer = (approve: boolean) => (): Promise<unknown> =>
    callApi("POST", `/approvals/${id}`, { approve, reason: reason.trim() || undefined });
  return (
    <div class="actions">
      <input
        aria-label="Reason"
        placeholder="Why not? (optional)"
        maxLength={MAX_REASON}
        value={reason}
        onInput={(event) => setReason(event.currentTarget.value)}
      />
      <ActionButton label="Deny" work={answer(false)} />
      <ActionButton label="Approve" work={answer(true)} />
    </div>
  );
}
