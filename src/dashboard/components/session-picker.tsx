import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SessionPage } from "../../types/status.ts";
import { callApi } from "../api.ts";

/** Suggests the latest sessions, and takes any other by name. */
export function SessionPicker(props: { session?: string; placeholder: string; onPick(session: string): void }): VNode {
  const [data, setData] = useState<SessionPage>();
  // Without suggestions the field still works.
  const suggest = (): Promise<void> => callApi<SessionPage>("GET", "/sessions?order=latest").then(setData, () => {});
  return (
    <>
      <input
        key={props.session}
        type="search"
        list="sessions"
        aria-label="Session"
        autocapitalize="off"
        placeholder={props.placeholder}
        defaultValue={props.session}
        onFocus={suggest}
        onChange={(event) => props.onPick(event.currentTarget.value.trim())}
      />
      <datalist id="sessions">
        {data?.sessions.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}
