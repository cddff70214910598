import type { VNode } from "preact";
import type { SessionPage } from "../../types/status.ts";
import { useResource } from "../hooks.ts";

/** Suggests the latest sessions, and takes any other by name. */
export function SessionPicker(props: { session?: string; placeholder: string; onPick(session: string): void }): VNode {
  const { data } = useResource<SessionPage>("/sessions");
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
