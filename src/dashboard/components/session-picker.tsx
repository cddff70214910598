import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { SessionPage } from "../../types/status.ts";
import { callApi } from "../api.ts";

interface Props {
  typed: string;
  placeholder: string;
  onType(typed: string): void;
  onPick(session: string): void;
}

/** Suggests the latest sessions, and takes any other by name. */
export function SessionPicker({ typed, placeholder, onType, onPick }: Props): VNode {
  const [data, setData] = useState<SessionPage>();
  // Without suggestions the field still works.
  const suggest = (): Promise<void> => callApi<SessionPage>("GET", "/sessions?order=latest").then(setData, () => {});
  return (
    <>
      <input
        type="search"
        list="sessions"
        aria-label="Session"
        autocapitalize="off"
        placeholder={placeholder}
        value={typed}
        onFocus={suggest}
        onInput={(event) => onType(event.currentTarget.value)}
        onChange={(event) => onPick(event.currentTarget.value.trim())}
      />
      <datalist id="sessions">
        {data?.sessions.map(({ id }) => (
          <option key={id} value={id} />
        ))}
      </datalist>
    </>
  );
}
