import type { FunctionComponent, VNode } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { MAIN_SESSION } from "../types/message.ts";
import type { StatusReport } from "../types/status.ts";
import { callApi, saveToken } from "./api.ts";
import { ActionButton } from "./components/action-button.tsx";
import { Brand, Failure } from "./components/basics.tsx";
import { useResource } from "./hooks.ts";
import { LiveContext, useLive } from "./live.ts";
import { dialogLink, hasDialog, linkTo, type Place, type ViewProps } from "./place.ts";
import { Approvals } from "./views/approvals.tsx";
import { Arrival } from "./views/arrival.tsx";
import { Chat } from "./views/chat.tsx";
import { Cost } from "./views/cost.tsx";
import { Events } from "./views/events.tsx";
import { NewFollowUp } from "./views/follow-ups.tsx";
import { Job, NewJob } from "./views/job.tsx";
import { Login } from "./views/login.tsx";
import { Messages } from "./views/messages.tsx";
import { NewMute } from "./views/mutes.tsx";
import { NewWatch } from "./views/new-watch.tsx";
import { Notes } from "./views/notes.tsx";
import { Overview } from "./views/overview.tsx";
import { Receipt } from "./views/receipt.tsx";
import { Triggers } from "./views/triggers.tsx";

const VIEWS = new Map<string, FunctionComponent<ViewProps>>([
  ["overview", Overview],
  ["triggers", Triggers],
  ["messages", Messages],
  ["events", Events],
  ["cost", Cost],
  ["chat", Chat],
]);

const FORMS = new Map<string, FunctionComponent<{ status: StatusReport }>>([
  ["job", NewJob],
  ["watch", NewWatch],
  ["mute", NewMute],
  ["followup", NewFollowUp],
]);

export function Shell({ token, place }: { token: string; place: Place }): VNode {
  const live = useLive(token, place.in ?? (place.view === "chat" ? (place.session ?? MAIN_SESSION) : undefined));
  return (
    <LiveContext.Provider value={live}>
      <Page place={place} />
    </LiveContext.Provider>
  );
}

function Page({ place }: { place: Place }): VNode {
  const live = useContext(LiveContext);
  const { connected } = live;
  // A view stops refreshing while a dialog covers it, which saves requests.
  const resting = useRef(live);
  if (!hasDialog(place)) resting.current = live;
  const { data: status, error } = useResource<StatusReport>("/status");
  useEffect(() => void scrollTo(0, 0), [place.view, place.cursor, place.name, place.trigger]);
  if (error?.details.status === 401) return <Login refusal={error} />;

  const New = FORMS.get(place.add ?? "");
  const View = VIEWS.get(place.view ?? "") ?? Overview;
  return (
    <>
      <header class="top">
        <Brand />
        <nav aria-label="Views">
          {[...VIEWS].map(([view, Other]) => (
            <a key={view} href={linkTo({ view })} aria-current={Other === View ? "page" : undefined}>
              {view[0]?.toUpperCase() + view.slice(1)}
            </a>
          ))}
        </nav>
        <span class={`connection ${connected ? "good" : "warn"}`} role="status">
          {connected ? "Live" : "Connecting…"}
        </span>
        <button type="button" class="plain" onClick={() => saveToken(null)}>
          Log out
        </button>
      </header>
      <main>
        <Failure error={error} />
        {status?.paused && (
          <div class="note warn actions" role="status">
            Rouse is paused. Arrivals are stored, and no turn, poll or send starts.
            <ActionButton
              label="Resume"
              ask="Resume? All that waits will run."
              work={() => callApi("POST", "/resume")}
            />
          </div>
        )}
        {status?.isAsking && (
          <p class="note warn actions">
            An agent waits for your approval. <a href={dialogLink({ approvals: "open" })}>Review</a>
          </p>
        )}
        <LiveContext.Provider value={resting.current}>
          {status && <View place={place} status={{ ...status, ok: status.ok && !error }} />}
        </LiveContext.Provider>
      </main>
      {place.in && place.message && (
        <Receipt key={`${place.in} ${place.message}`} session={place.in} id={place.message} />
      )}
      {place.approvals && <Approvals />}
      {place.notes && <Notes />}
      {place.arrival && <Arrival key={place.arrival} id={place.arrival} />}
      {status && place.job && <Job id={place.job} status={status} />}
      {status && New && <New status={status} />}
    </>
  );
}
