import type { TargetedKeyboardEvent, VNode } from "preact";
import { useContext, useState } from "preact/hooks";
import { LiveContext } from "../live.ts";
import { type Unsent, useOutbox } from "../outbox.ts";
import { Failure } from "./basics.tsx";

const DRAFT_KEY = "rouse-draft";

function sendOnEnter(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** The field for the owner's words. It is free again at once, and its draft lasts as long as the tab. */
export function Composer({ session, onSend }: { session: string; onSend(): void }): VNode {
  const { unsent, isSending, error, add, remove, send } = useOutbox(useContext(LiveContext).refresh);
  const draft = (): string => sessionStorage.getItem(DRAFT_KEY) ?? "";
  const [text, setText] = useState(draft);

  function keep(text: string): void {
    sessionStorage.setItem(DRAFT_KEY, text);
    setText(text);
  }

  function submit(event: Event): void {
    event.preventDefault();
    if (!draft().trim()) return;
    add(session, draft());
    keep("");
    onSend();
  }

  function edit({ id, text }: Unsent): void {
    keep([text, draft()].filter(Boolean).join("\n"));
    remove(id);
  }

  return (
    <form class="composer" onSubmit={submit}>
      {unsent.map((message) => (
        <div key={message.id} class="actions unsent">
          <p class="grow line small">
            {isSending ? "Sending" : "Unsent"}, for {message.session}: {message.text}
          </p>
          {!isSending && (
            <>
              <button type="button" onClick={() => edit(message)}>
                Edit
              </button>
              <button type="button" onClick={send}>
                Send again
              </button>
            </>
          )}
        </div>
      ))}
      <Failure error={error} />
      <textarea
        aria-label="Message"
        placeholder={`Write to ${session}`}
        rows={2}
        value={text}
        onInput={(event) => keep(event.currentTarget.value)}
        onKeyDown={sendOnEnter}
      />
      <button type="submit" class="primary">
        Send
      </button>
    </form>
  );
}
