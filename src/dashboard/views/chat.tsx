import type { TargetedKeyboardEvent, VNode } from "preact";
import { useState } from "preact/hooks";
import type { MessagePage, MessageView } from "../../types/message.ts";
import { callApi, messagesPath } from "../api.ts";
import { Badge, Card, Empty, Failure, Loaded, When } from "../components/basics.tsx";
import { Pager } from "../components/pager.tsx";
import { SessionPicker } from "../components/session-picker.tsx";
import { useAction, useResource } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { goTo, query, receiptLink } from "../place.ts";

export function Chat({ place }: ViewProps): VNode {
  const { view, session = "main", cursor } = place;
  const page = useResource<MessagePage>(`${messagesPath(session)}?${query({ cursor, limit: 25 })}`);
  const picker = (
    <SessionPicker session={place.session} placeholder="main" onPick={(session) => goTo({ view, session })} />
  );
  return (
    <Card title="Chat" aside={picker}>
      {/* Laid out from the bottom up, so that it stays scrolled to the newest message. */}
      <div class="chat" role="log">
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
      <Composer session={session} onSent={() => cursor && goTo({ view, session })} />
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

function sendOnEnter(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

function Composer({ session, onSent }: { session: string; onSent(): void }): VNode {
  const { busy, error, run } = useAction();
  const [text, setText] = useState("");

  function submit(event: Event): void {
    event.preventDefault();
    run(async () => {
      await callApi("POST", messagesPath(session), { text });
      // Whatever was typed while this was on its way stays.
      setText((typed) => typed.replace(text, ""));
      onSent();
    });
  }

  return (
    <form class="composer" onSubmit={submit}>
      <Failure error={error} />
      <textarea
        aria-label="Message"
        placeholder={`Write to ${session}`}
        rows={2}
        required
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
        onKeyDown={sendOnEnter}
      />
      <button type="submit" class="primary" aria-busy={busy}>
        Send
      </button>
    </form>
  );
}
