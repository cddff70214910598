import type { ComponentChildren, VNode } from "preact";
import type { SubjectStatus } from "../../types/status.ts";
import { callApi } from "../api.ts";
import { counted } from "../format.ts";
import { ActionButton } from "./action-button.tsx";
import { SubjectRow } from "./subject-row.tsx";

async function check(id: string): Promise<string> {
  const { found } = await callApi<{ found: number }>("POST", `/watches/${encodeURIComponent(id)}/check`);
  return found ? `Found ${counted(found, "new item")}.` : "Nothing new.";
}

/** A trigger of any kind that has arrivals. */
export function TriggerRow(props: { subject: SubjectStatus; note?: ComponentChildren; children?: VNode }): VNode {
  const { subject, note, children } = props;
  return (
    <SubjectRow subject={subject} note={note}>
      {subject.kind === "watch" && subject.state !== "disabled" && (
        <ActionButton label="Check now" work={() => check(subject.id)} />
      )}
      {children}
    </SubjectRow>
  );
}
