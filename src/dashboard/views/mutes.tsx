import type { VNode } from "preact";
import type { MutePreview, MuteView } from "../../types/orders.ts";
import type { StatusReport } from "../../types/status.ts";
import { callApi } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Matches, TriggerField } from "../components/arrival-rules.tsx";
import { Card, Empty, LinkButton, Loaded } from "../components/basics.tsx";
import { Dialog } from "../components/dialog.tsx";
import { Field, PreviewForm } from "../components/preview-form.tsx";
import { absolute, cents } from "../format.ts";
import { useResource } from "../hooks.ts";
import { dialogLink } from "../place.ts";

export function Mutes(): VNode {
  const list = useResource<{ mutes: MuteView[] }>("/mutes", { isCostly: true, isFollowed: true });
  return (
    <Card title="Mutes" aside={<LinkButton label="Add mute" to={dialogLink({ add: "mute" })} />}>
      <Loaded from={list}>
        {({ mutes: all }) => {
          // A mute ends without any news.
          const mutes = all.filter(({ until }) => !until || Date.parse(until) > Date.now());
          return (
            <>
              {mutes.length === 0 && <Empty>Nothing is muted. A muted message is stored, and wakes no one.</Empty>}
              <ul class="rows">
                {mutes.map((mute) => (
                  <MuteRow key={mute.id} mute={mute} />
                ))}
              </ul>
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}

const MuteRow = ({ mute: { id, trigger, when, until } }: { mute: MuteView }): VNode => (
  <li class="row subject">
    <div class="grow">
      <h3>{id}</h3>
      <p class="small">
        {trigger} · {until ? `until ${absolute(until)}` : "until it is removed"}
      </p>
      <p class="small">{when ? <code>{when}</code> : "Every message"}</p>
    </div>
    <div class="actions">
      <ActionButton
        label="Remove"
        ask={`Remove the mute ${id}?`}
        work={() => callApi("DELETE", `/mutes/${encodeURIComponent(id)}`)}
      />
    </div>
  </li>
);

const muteWouldHave = (preview: MutePreview): VNode => (
  <>
    <Matches verb="hidden" noun="message" preview={preview} />
    {Boolean(preview.savedUsd) && <p>That would have saved {cents(preview.savedUsd ?? 0)}.</p>}
  </>
);

export const NewMute = ({ status }: { status: StatusReport }): VNode => (
  <Dialog title="New mute">
    <PreviewForm path="/mutes" saveLabel="Save mute" preview={muteWouldHave}>
      <TriggerField status={status} />
      <Field
        label="Only when"
        name="when"
        placeholder='payload.branch == "staging"'
        hint="A filter. Leave it empty to mute every message."
      />
      <Field label="Until" name="until" hint="Such as 2h, 3d or 2031-03-01T09:00. Leave it empty for no end." />
      <Field label="Id" name="id" placeholder="Optional" />
    </PreviewForm>
  </Dialog>
);
