import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { MessagePage, MessageView } from "../../types/message.ts";
import { messagesPath } from "../api.ts";
import { Badge, Card, Empty, Loaded, When } from "../components/basics.tsx";
import { Composer } from "../components/composer.tsx";
import { Pager } from "../components/pager.tsx";
import { SessionPicker } from "../components/session-picker.tsx";
import { useResource } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { dialogLink, goTo, query, receiptLink } from "../place.ts";

export function Chat({ place }: ViewProps): VNode {
  const { view, session = "main", cursor } = place;
  const page = useResource<MessagePage>(`${messagesPath(session)}?${query({ cursor, limit: 25 })}`);
  const log = useRef<HTMLDivElement>(null);
  function showNewest(): void {
    if (cursor) goTo({ view, session });
    log.current?.scrollTo(0, 0);
  }
  const aside = (
    <div class="actions">
      <a href={dialogLink({ notes: "open" })}>Notes</a>
      <SessionPicker session={place.session} placeholder="main" onPick={(session) => goTo({ view, session })} />
    </div>
  );
  return (
    <Card title="Chat" aside={aside}>
      {/* Laid out from the bottom up, so that it stays scrolled to the newest message. */}
      <div ref={log} class="chat" role="log">
        <Loaded from={page}>
          {({ messages, nextCursor }) => (
            <>
              {messages.length === 0 && <Empty>Nothing has been said in {session} yet.</Empty>}
              {messages.map((message) => (
                <Exchange key={message.id} message={message} />
              ))}
              <Pager place={place} next={nextCursor} />
            </>
          )}
        </Loaded>
      </div>
      <Composer key={session} session={session} onSent={showNewest} />
    </Card>
  );
}

const Exchange = ({ message }: { message: MessageView }): VNode => (
  <article>
    <p class="prose said">{message.text}</p>
    <a class="small" href={receiptLink(message.chatId, message.id)}>
      {message.status !== "done" && <Badge state={message.status} />}
      {message.trigger !== "owner" && ` ${message.trigger} ·`} <When time={message.timestamp} />
    </a>
    {message.reply && <p class="prose reply">{message.reply}</p>}
    {message.error && <p class="note bad">{message.error}</p>}
  </article>
);
