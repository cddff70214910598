import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { MessagePage, MessageView } from "../../types/message.ts";
import { MAIN_SESSION } from "../../types/message.ts";
import { callApi, messagesPath } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { Badge, Card, Empty, Loaded, When } from "../components/basics.tsx";
import { Composer } from "../components/composer.tsx";
import { Markdown } from "../components/markdown.tsx";
import { Pager } from "../components/pager.tsx";
import { SessionPicker } from "../components/session-picker.tsx";
import { useResource, useTyped } from "../hooks.ts";
import type { ViewProps } from "../place.ts";
import { dialogLink, goTo, query, receiptLink } from "../place.ts";

/** In pixels. A reader this near to the end of the chat is following it. */
const NEAR_END = 40;

export function Chat({ place }: ViewProps): VNode {
  const { view, session = MAIN_SESSION, cursor } = place;
  const path = `${messagesPath(session)}?${query({ cursor, limit: 25, markup: true })}`;
  const page = useResource<MessagePage>(path, { isFollowed: true });
  const [typed, setTyped] = useTyped(place.session);
  const log = useRef<HTMLDivElement>(null);
  const messages = page.data?.messages ?? [];
  const answered = messages[0] && answerAfter(messages[0], messages);
  useLayoutEffect(() => showStartOfReply(log.current), [answered?.id]);

  function showNewest(): void {
    goTo({ view, session: typed.trim() });
    log.current?.scrollTo(0, 0);
  }
  const aside = (
    <div class="actions">
      {messages.some(({ status }) => status === "running") && (
        <ActionButton label="Stop" work={() => callApi("POST", messagesPath(session), { text: "/stop" })} />
      )}
      <a href={dialogLink({ notes: "open" })}>Notes</a>
      <SessionPicker
        typed={typed}
        placeholder={MAIN_SESSION}
        onType={setTyped}
        onPick={(session) => goTo({ view, session })}
      />
    </div>
  );
  return (
    <Card title="Chat" aside={aside}>
      {/* Laid out from the bottom up, so that it stays scrolled to the newest message. */}
      <div ref={log} class="chat" role="log">
        <Loaded from={page}>
          {({ nextCursor }) => (
            <>
              {messages.length === 0 && <Empty>Nothing has been said in {session} yet.</Empty>}
              {messages.map((message) => (
                <Exchange key={message.id} message={message} answered={answerAfter(message, messages)} />
              ))}
              <Pager place={place} next={nextCursor} />
            </>
          )}
        </Loaded>
      </div>
      <Composer session={typed.trim() || MAIN_SESSION} onSend={showNewest} />
    </Card>
  );
}

/** The message whose reply follows this one. Messages that shared a turn have its reply after the last of them. */
function answerAfter(message: MessageView, newestFirst: MessageView[]): MessageView | undefined {
  const turnOf = ({ id, digestOf }: MessageView): string => digestOf ?? id;
  const together = newestFirst.filter((other) => turnOf(other) === turnOf(message));
  return together[0] === message ? together.find(({ reply }) => reply) : undefined;
}

/** A reply that does not fit is read from its start. Someone who has scrolled back stays where they are. */
function showStartOfReply(log: HTMLElement | null): void {
  const reply = log?.querySelector("article:first-of-type .reply");
  if (!log || !reply || log.scrollTop < -NEAR_END) return;
  const hidden = log.getBoundingClientRect().top - reply.getBoundingClientRect().top;
  if (hidden > 0) log.scrollBy(0, -hidden - NEAR_END);
}

function Exchange({ message, answered }: { message: MessageView; answered?: MessageView }): VNode {
  const { id, chatId, text, status, trigger, timestamp, notice, error } = message;
  return (
    <article>
      <p class="prose said">{text}</p>
      <a class="small" href={receiptLink(chatId, id)}>
        {status !== "done" && <Badge state={status} />}
        {trigger !== "owner" && ` ${trigger} ·`} <When time={timestamp} />
      </a>
      {answered && (
        <div class="prose reply">
          <Markdown markup={answered.replyMarkup ?? [answered.reply ?? ""]} />
        </div>
      )}
      {(notice ?? error) && <p class={`note notice ${status === "dead" ? "bad" : "warn"}`}>{notice ?? error}</p>}
    </article>
  );
}
