import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { ApprovalView } from "../../types/approval.ts";
import { inputText } from "../../types/approval.ts";
import { Empty, Loaded, When } from "../components/basics.tsx";
import { Decide } from "../components/decide.tsx";
import { Dialog } from "../components/dialog.tsx";
import { useResource } from "../hooks.ts";
import { receiptLink } from "../place.ts";

export function Approvals(): VNode {
  const list = useResource<{ approvals: ApprovalView[]; waiting: number }>("/approvals");
  // A closed request keeps its place, so that another's Approve never moves under the pointer.
  const seen = useRef(new Map<string, ApprovalView>()).current;
  for (const approval of list.data?.approvals ?? []) seen.set(approval.id, approval);
  return (
    <Dialog title="Approvals">
      <Loaded from={list}>
        {({ approvals, waiting }) => (
          <>
            {[...seen.values()].map((approval) => (
              <Request key={approval.id} approval={approval} isOpen={approvals.some(({ id }) => id === approval.id)} />
            ))}
            {approvals.length === 0 && <Empty>Nothing waits for approval.</Empty>}
            {waiting > 0 && <Empty>{waiting} more will be asked as these are decided.</Empty>}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}

function Request({ approval, isOpen }: { approval: ApprovalView; isOpen: boolean }): VNode {
  const { id, agent, tool, input, trigger, sessionId, messageId, expiresAt } = approval;
  return (
    <section class="receipt request" aria-label={tool}>
      <h3>
        {agent} asks to run {tool}
      </h3>
      <p class="small">
        <a href={receiptLink(sessionId, messageId)}>{trigger}</a> ·{" "}
        {isOpen ? (
          <>
            expires <When time={expiresAt} />
          </>
        ) : (
          "closed"
        )}
      </p>
      <pre class="input">{inputText(input)}</pre>
      <div inert={!isOpen}>
        <Decide id={id} />
      </div>
    </section>
  );
}
