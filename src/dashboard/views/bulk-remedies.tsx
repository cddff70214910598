import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { callApi } from "../api.ts";
import { ActionButton } from "../components/action-button.tsx";
import { counted } from "../format.ts";
import type { Place } from "../place.ts";
import { type Remedy, remediesFor } from "../remedies.ts";

/** Returns how many messages it changed. */
async function actOnAll(action: string, selection: object, cursor?: string): Promise<number> {
  const path = `/messages/${action}`;
  const answer = await callApi<{ count: number; nextCursor?: string }>("POST", path, { ...selection, cursor });
  return answer.count + (answer.nextCursor ? await actOnAll(action, selection, answer.nextCursor) : 0);
}

/** Retries or skips all that a list's filters match. The count stays on the screen when the list has emptied. */
export function BulkRemedies({ place: { session, status }, mayHaveAny }: { place: Place; mayHaveAny: boolean }): VNode {
  const [result, setResult] = useState("");

  async function apply({ label, done, action }: Remedy): Promise<void> {
    const count = await actOnAll(action, { session, status, dryRun: true });
    if (count === 0) setResult(`No message is ${status} now.`);
    else if (confirm(`${label} ${counted(count, `${status} message`)} in ${session ?? "all sessions"}?`)) {
      setResult(`${done} ${counted(await actOnAll(action, { session, status }), "message")}.`);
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
