import type { ComponentChildren, VNode } from "preact";
import { RouseError } from "../../lib/errors.ts";
import type { WatchView } from "../../types/poller.ts";
import type { SubjectStatus } from "../../types/status.ts";
import { callApi } from "../api.ts";
import { counted } from "../format.ts";
import { ActionButton } from "./action-button.tsx";
import { When } from "./basics.tsx";
import { SubjectRow } from "./subject-row.tsx";

interface Props {
  subject: SubjectStatus;
  watch?: WatchView;
  note?: ComponentChildren;
  children?: ComponentChildren;
}

const watchPath = (id: string): string => `/watches/${encodeURIComponent(id)}`;

async function check(id: string): Promise<string | undefined> {
  try {
    const { found } = await callApi<{ found: number }>("POST", `${watchPath(id)}/check`);
    return found ? `Found ${counted(found, "new item")}.` : "Nothing new.";
  } catch (error) {
    // The row shows why a check failed, for as long as that is true.
    if (RouseError.from(error).details.status !== 502) throw error;
  }
}

/** A trigger of any kind that has arrivals. */
export function TriggerRow({ subject, watch, note, children }: Props): VNode {
  const { lastCheck, nextCheck, error } = watch ?? {};
  const checks = lastCheck && nextCheck && (
    <>
      <p class="small">
        Last check: <When time={lastCheck} /> · Next check: <When time={nextCheck} />
      </p>
      {error && !subject.cause && <p class="warn">The last check failed: {error}</p>}
    </>
  );
  return (
    <SubjectRow
      subject={subject}
      note={note}
      more={
        <>
          {watch?.url && <p class="small line">{watch.url}</p>}
          {checks}
        </>
      }
    >
      {subject.kind === "watch" && subject.state !== "disabled" && (
        <ActionButton label="Check now" work={() => check(subject.id)} />
      )}
      {children}
      {watch && watch.source !== "file" && (
        <ActionButton
          label="Remove"
          ask={`Remove the watch ${watch.id}?`}
          work={() => callApi("DELETE", watchPath(watch.id))}
        />
      )}
    </SubjectRow>
  );
}
