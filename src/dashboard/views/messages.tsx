import type { VNode } from "preact";
import type { MessagePage } from "../../types/message.ts";
import { STATUSES } from "../../types/message.ts";
import { callApi, messagesPath } from "../api.ts";
import { ActionButton, Card, Empty, Loaded } from "../components/basics.tsx";
import { MessageList } from "../components/message-list.tsx";
import { Pager } from "../components/pager.tsx";
import { SessionPicker } from "../components/session-picker.tsx";
import { useResource } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { goTo, linkTo, type Place, query } from "../place.ts";
import { remedyFor } from "./receipt.tsx";

export function Messages({ place }: ViewProps): VNode {
  const { view, session, status, cursor } = place;
  const path = session ? messagesPath(session) : "/messages";
  const page = useResource<MessagePage>(`${path}?${query({ status, cursor, limit: 25 })}`);
  const filters = (
    <>
      <SessionPicker
        session={session}
        placeholder="All sessions"
        onPick={(session) => goTo({ view, session, status })}
      />
      <select
        aria-label="Status"
        value={status ?? ""}
        onChange={(event) => goTo({ view, session, status: event.currentTarget.value })}
      >
        <option value="">Any status</option>
        {STATUSES.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
      {page.data?.messages[0] && <RemedyAll place={place} />}
    </>
  );
  return (
    <Card title="Messages" aside={filters}>
      <Loaded from={page}>
        {({ messages, nextCursor }) => (
          <>
            {messages.length === 0 && !nextCursor && (
              <Empty>{session || status ? "No message matches." : "No messages yet."}</Empty>
            )}
            {!session && !status && messages.some((message) => message.status === "queued") && (
              <p class="note busy">
                This list has only the newest waiting messages.{" "}
                <a href={linkTo({ view, status: "queued" })}>See all queued</a>
              </p>
            )}
            <MessageList messages={messages} />
            <Pager place={place} next={nextCursor} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

function RemedyAll({ place: { session, status } }: { place: Place }): VNode | null {
  const remedy = remedyFor(status);
  if (!remedy) return null;
  return (
    <ActionButton
      label={`${remedy} all`}
      ask={`${remedy} every ${status} message in ${session ?? "all sessions"}?`}
      work={() => actOnAll(remedy.toLowerCase(), { session, status })}
    />
  );
}

async function actOnAll(action: string, selection: object, cursor?: string): Promise<void> {
  const { nextCursor } = await callApi<{ nextCursor?: string }>("POST", `/messages/${action}`, {
    ...selection,
    cursor,
  });
  if (nextCursor) await actOnAll(action, selection, nextCursor);
}
