import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MessageSummary } from "../../types/message.ts";
import { allOf, callApi, messageListPath, PAGE } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { counted } from "../format.ts";
import type { Place } from "../place.ts";
import { type Remedy, remediesFor } from "../remedies.ts";

/** Retries or skips all that a list's filters match. The count stays on the screen when the list has emptied. */
export function BulkRemedies({ place: { session, status }, mayHaveAny }: { place: Place; mayHaveAny: boolean }): VNode {
  const [result, setResult] = useState("");

  /** Names each message, so that none is taken that came after the question. */
  async function apply({ label, done, action }: Remedy): Promise<void> {
    const listed = await allOf<MessageSummary>(messageListPath({ session, status }), "messages");
    const named = listed.map(({ chatId, id }) => ({ sessionId: chatId, messageId: id })).reverse();
    if (named.length === 0) return setResult(`No message is ${status} now.`);
    if (!confirm(`${label} ${counted(named.length, `${status} message`)} in ${session || "all sessions"}?`)) return;
    let count = 0;
    while (named.length > 0) {
      const body = { status, messages: named.splice(0, PAGE) };
      count += (await callApi<{ count: number }>("POST", `/messages/${action}`, body)).count;
      setResult(`${done} ${counted(count, "message")}.`);
    }
  }

  return (
    <>
      {result && <span role="status">{result}</span>}
      {mayHaveAny &&
        remediesFor(status).map((remedy) => (
          <ActionButton key={remedy.label} label={`${remedy.label} all`} work={() => apply(remedy)} />
        ))}
    </>
  );
}
