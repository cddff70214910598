import type { TargetedSubmitEvent, VNode } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import type { MessagePage, MessageSummary } from "../../types/message.ts";
import { isUnfinished, STATUSES } from "../../types/message.ts";
import type { Stats } from "../../types/status.ts";
import { callApi, messagesPath } from "../api.ts";
import { Card, Empty, Loaded } from "../components/basics.tsx";
import { MessageList } from "../components/message-list.tsx";
import { Pager } from "../components/pager.tsx";
import { SessionPicker } from "../components/session-picker.tsx";
import { counted } from "../format.ts";
import { useResource } from "../hooks.ts";
import { LiveContext } from "../live.ts";
import type { ViewProps } from "../place.ts";
import { goTo, linkTo, type Place, query } from "../place.ts";
import { BulkRemedies } from "./bulk-remedies.tsx";

type Page = MessagePage<MessageSummary>;

/** How many empty pages a search passes over. It is read only once, and a list at each refresh. */
const PASSED = 30;

/** A page can be empty and still have a next one. */
async function firstFilled(path: string, cursor: string | undefined, toPass: number): Promise<Page> {
  const page = await callApi<Page>("GET", `${path}&${query({ cursor })}`);
  return page.messages.length === 0 && page.nextCursor && toPass > 0
    ? firstFilled(path, page.nextCursor, toPass - 1)
    : page;
}

export function Messages({ place }: ViewProps): VNode {
  const { session, status, q, cursor } = place;
  const path = `${session ? messagesPath(session) : "/messages"}?${query({ status, q, brief: !session, limit: 25 })}`;
  const page = useResource<Page>(`${path} ${cursor}`, {
    isCostly: Boolean(q),
    read: () => firstFilled(path, cursor, q ? PASSED : 0),
  });
  const isFiltered = session || status || q;
  const mayHaveAny = Boolean(page.data?.messages[0] || page.data?.nextCursor);
  return (
    <Card title="Messages" aside={!q && <BulkRemedies key={path} place={place} mayHaveAny={mayHaveAny} />}>
      <Filters place={place} />
      <Loaded from={page}>
        {({ messages, nextCursor }) => (
          <>
            {messages.length === 0 && (
              <Empty>
                {nextCursor
                  ? "None so far. There may be older ones."
                  : isFiltered
                    ? "No message matches."
                    : "No messages yet."}
              </Empty>
            )}
            {!isFiltered && !cursor && <Backlog shown={messages.filter(({ status }) => isUnfinished(status)).length} />}
            <MessageList messages={messages} />
            <Pager place={place} next={nextCursor} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

/** A search covers all sessions, so it and the choice of a session replace each other. */
function Filters({ place: { view, session, status, q } }: { place: Place }): VNode {
  const { refresh } = useContext(LiveContext);
  const field = useRef<HTMLInputElement>(null);
  // The field follows the address, and keeps the focus.
  useLayoutEffect(() => {
    if (field.current) field.current.value = q ?? "";
  }, [q]);

  function search(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const words = String(new FormData(event.currentTarget).get("q")).trim();
    if (words === q) refresh();
    goTo({ view, status, q: words });
  }

  return (
    <div class="actions filters">
      <form onSubmit={search}>
        <input
          ref={field}
          name="q"
          type="search"
          aria-label="Search"
          placeholder="Search texts and replies"
          onInput={(event) => q && !event.currentTarget.value && goTo({ view, status })}
        />
      </form>
      <SessionPicker
        session={session}
        placeholder="All sessions"
        onPick={(session) => goTo({ view, session, status })}
      />
      <select
        aria-label="Status"
        value={status ?? ""}
        onChange={(event) => goTo({ view, session, status: event.currentTarget.value, q })}
      >
        <option value="">Any status</option>
        {STATUSES.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </div>
  );
}

/** The unfiltered list has only the newest unfinished messages. */
function Backlog({ shown }: { shown: number }): VNode | null {
  const { unfinished = 0 } = useResource<Stats>("/stats").data ?? {};
  if (unfinished <= shown) return null;
  return (
    <p class="note busy actions">
      This list has {shown} of {counted(unfinished, "unfinished message")}.
      {["queued", "asking", "replying"].map((status) => (
        <a key={status} href={linkTo({ view: "messages", status })}>
          See all {status}
        </a>
      ))}
    </p>
  );
}
