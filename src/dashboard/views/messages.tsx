import type { VNode } from "preact";
import type { MessagePage, MessageSummary } from "../../types/message.ts";
import { isUnfinished, STATUSES } from "../../types/message.ts";
import type { Stats } from "../../types/status.ts";
import { firstFilled, messageListPath } from "../api.ts";
import { Card, Empty, Loaded } from "../components/basics.tsx";
import { MessageList } from "../components/message-list.tsx";
import { Pager } from "../components/pager.tsx";
import { SearchField } from "../components/search-field.tsx";
import { SessionPicker } from "../components/session-picker.tsx";
import { counted } from "../format.ts";
import { useResource, useTyped } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { goTo, linkTo, query } from "../place.ts";
import { BulkRemedies } from "./bulk-remedies.tsx";

type Page = MessagePage<MessageSummary>;

export function Messages({ place }: ViewProps): VNode {
  const { view, session, status, q, cursor } = place;
  const path = `${messageListPath(place)}&limit=25`;
  const page = useResource<Page>(`${path} ${cursor}`, {
    isCostly: Boolean(q),
    // A search is read only once, and a list at each refresh.
    read: () => firstFilled<Page>(path, ({ messages }) => messages, cursor, q ? undefined : 0),
  });
  const [typedSession, setTypedSession] = useTyped(session);
  const [typedWords, setTypedWords] = useTyped(q);
  // A search covers all sessions, so it and the choice of a session replace each other.
  const words = typedWords.trim();
  const typed = { view, status, q: words, session: words ? "" : typedSession.trim() };
  const isFiltered = session || status || q;
  const mayHaveAny = !page.data || Boolean(page.data.messages[0] || page.data.nextCursor);
  return (
    <Card title="Messages" aside={!words && <BulkRemedies key={query(typed)} place={typed} mayHaveAny={mayHaveAny} />}>
      <div class="actions filters">
        <SearchField
          shown={q}
          typed={typedWords}
          placeholder="Search texts and replies"
          onType={setTypedWords}
          onSearch={(q) => goTo({ view, status, q })}
        />
        <SessionPicker
          typed={typedSession}
          placeholder="All sessions"
          onType={setTypedSession}
          onPick={(session) => goTo({ view, session, status })}
        />
        <select
          aria-label="Status"
          value={status ?? ""}
          onChange={(event) => goTo({ ...typed, status: event.currentTarget.value })}
        >
          <option value="">Any status</option>
          {STATUSES.map((name) => (
            <option key={name}>{name}</option>
          ))}
        </select>
      </div>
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
