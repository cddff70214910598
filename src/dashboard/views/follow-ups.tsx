import type { VNode } from "preact";
import type { FollowUpView, Preview } from "../../types/orders.ts";
import type { StatusReport } from "../../types/status.ts";
import { callApi } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Matches, TriggerField } from "../components/arrival-rules.tsx";
import { Badge, Card, Empty, LinkButton, Loaded } from "../components/basics.tsx";
import { Dialog } from "../components/dialog.tsx";
import { Field, PreviewForm } from "../components/preview-form.tsx";
import { absolute } from "../format.ts";
import { useResource } from "../hooks.ts";
import { dialogLink } from "../place.ts";

export function FollowUps(): VNode {
  const list = useResource<{ followups: FollowUpView[] }>("/followups", { isCostly: true, isFollowed: true });
  return (
    <Card title="Follow-ups" aside={<LinkButton label="Add follow-up" to={dialogLink({ add: "followup" })} />}>
      <Loaded from={list}>
        {({ followups }) => (
          <>
            {followups.length === 0 && (
              <Empty>None yet. A follow-up tells you whether something arrived in time.</Empty>
            )}
            <ul class="rows">
              {followups.map((followUp) => (
                <FollowUpRow key={followUp.id} followUp={followUp} />
              ))}
            </ul>
          </>
        )}
      </Loaded>
    </Card>
  );
}

function FollowUpRow({ followUp }: { followUp: FollowUpView }): VNode {
  const { id, trigger, when, by, text, state, endedAt, reason } = followUp;
  return (
    <li class="row subject">
      <Badge state={state} />
      <div class="grow">
        <h3>{text}</h3>
        <p class="small">
          {trigger} · {endedAt ? `ended ${absolute(endedAt)}` : `by ${absolute(by)}`}
        </p>
        <p class="small">
          <code>{when}</code>
        </p>
        {reason && <p class="warn">{reason}</p>}
      </div>
      <div class="actions">
        <ActionButton
          label="Remove"
          ask={`Remove the follow-up "${text}"?`}
          work={() => callApi("DELETE", `/followups/${encodeURIComponent(id)}`)}
        />
      </div>
    </li>
  );
}

export const NewFollowUp = ({ status }: { status: StatusReport }): VNode => (
  <Dialog title="New follow-up">
    <PreviewForm<Preview>
      path="/followups"
      saveLabel="Save follow-up"
      preview={(preview) => <Matches verb="matched" noun="arrival" preview={preview} />}
    >
      <Field
        label="About"
        name="text"
        placeholder="Pull request 42 is merged"
        hint="Rouse posts this when it ends."
        required
      />
      <TriggerField status={status} />
      <Field label="Wait for" name="when" placeholder="payload.number == 42" hint="A filter." required />
      <div class="pair">
        <Field label="By" name="by" hint="Such as 3d or 2031-03-01T09:00." required />
        <Field label="Look back" name="since" hint="Optional, such as 1h." />
      </div>
    </PreviewForm>
  </Dialog>
);
