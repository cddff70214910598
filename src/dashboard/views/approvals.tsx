import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { ApprovalView, Field } from "../../types/approval.ts";
import { callApi } from "../api.ts";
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
  const { id, tool, shown, trigger, sessionId, messageId, expiresAt } = approval;
  const closed = useResource<ApprovalView>(`/approvals/${id}`, {
    isCostly: true,
    news: String(isOpen),
    read: async (path) => (isOpen ? approval : callApi("GET", path)),
  });
  return (
    <section class="receipt request" aria-label={tool}>
      <h3>{shown.title}</h3>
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
      <Fields fields={shown.context} class="context" />
      <Fields fields={shown.fields} class="input" />
      <Decide id={id} decision={closed.data?.decision} />
    </section>
  );
}

/** Each value has a box of its own, so that none can pass for another field. */
const Fields = (props: { fields: Field[]; class: string }): VNode => (
  <dl class={`request-fields ${props.class}`}>
    {props.fields.map(({ label, value }, index) => (
      <div key={index}>
        <dt class="small">{label}</dt>
        <dd>{value}</dd>
      </div>
    ))}
  </dl>
);
