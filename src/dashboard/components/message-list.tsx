import type { VNode } from "preact";
import { clip } from "../../lib/text.ts";
import type { MessageSummary } from "../../types/message.ts";
import { receiptLink } from "../place.ts";
import { Badge, When } from "./basics.tsx";

const PREVIEW = 300;

export function MessageList({ messages }: { messages: MessageSummary[] }): VNode {
  return (
    <ul class="rows">
      {messages.map(({ id, chatId, status, text, trigger, error, reply, timestamp }) => (
        <li key={`${chatId} ${id}`}>
          <a class="row message" href={receiptLink(chatId, id)}>
            <Badge state={status} />
            <div class="grow">
              <p class="line">{clip(text, PREVIEW)}</p>
              <p class="line small">
                {trigger === "owner" ? "you" : trigger}
                {chatId !== trigger && `, in ${chatId}`}
                {error && <span class={status === "skipped" ? undefined : "bad"}> · {error}</span>}
                {!error && reply && reply !== text && ` · ${clip(reply, PREVIEW)}`}
              </p>
            </div>
            <When time={timestamp} />
          </a>
        </li>
      ))}
    </ul>
  );
}
