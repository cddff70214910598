import type { TargetedKeyboardEvent, VNode } from "preact";
import { useState } from "preact/hooks";
import { callApi, messagesPath } from "../api.ts";
import { useAction } from "../hooks.ts";
import { Failure } from "./basics.tsx";

interface Draft {
  text: string;
  /** What was sent and not confirmed. The same words go with the same id, so that they run once. */
  sent?: { text: string; id: string };
}

/** `randomUUID` is missing on a page without HTTPS, such as one on the home network. */
const newId = (): string => crypto.getRandomValues(new Uint32Array(4)).join("-");

function sendOnEnter(event: TargetedKeyboardEvent<HTMLTextAreaElement>): void {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  event.preventDefault();
  event.currentTarget.form?.requestSubmit();
}

/** The field for the owner's words. Its draft lasts as long as the tab. */
export function Composer({ session, onSent }: { session: string; onSent(): void }): VNode {
  const { busy, error, run } = useAction();
  const key = `rouse-draft:${session}`;
  const stored = (): Draft => JSON.parse(sessionStorage.getItem(key) ?? '{"text": ""}');
  const [text, setText] = useState(() => stored().text);

  function keep(change: Partial<Draft>): void {
    const draft = { ...stored(), ...change };
    sessionStorage.setItem(key, JSON.stringify(draft));
    setText(draft.text);
  }

  function submit(event: Event): void {
    event.preventDefault();
    run(async () => {
      const draft = stored();
      const sent = draft.sent?.text === draft.text ? draft.sent : { text: draft.text, id: newId() };
      keep({ sent });
      await callApi("POST", messagesPath(session), sent);
      // Whatever was typed while this was on its way stays.
      keep({ text: stored().text.replace(sent.text, ""), sent: undefined });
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
        onInput={(event) => keep({ text: event.currentTarget.value })}
        onKeyDown={sendOnEnter}
      />
      <button type="submit" class="primary" aria-busy={busy}>
        Send
      </button>
    </form>
  );
}
