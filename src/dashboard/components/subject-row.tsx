import type { ComponentChildren, VNode } from "preact";
import type { SubjectStatus } from "../../types/status.ts";
import { receiptLink } from "../place.ts";
import { Badge, Fix, When } from "./basics.tsx";

interface Props {
  subject: SubjectStatus;
  /** One more line about it. */
  note?: ComponentChildren;
  more?: ComponentChildren;
  children?: ComponentChildren;
}

/** A trigger, agent, channel, skill or node: whether it works, and why not. The children are its buttons. */
export function SubjectRow({ subject, note, more, children }: Props): VNode {
  const { kind, id, name, detail, state, cause, fix, nextRun, last } = subject;
  return (
    <li class="row subject">
      <Badge state={state} />
      <div class="grow">
        <h3>{name ?? id}</h3>
        <p class="small">
          {kind}:{id}
          {detail && ` · ${detail}`}
        </p>
        {note && <p class={typeof note === "string" ? "small line" : "small"}>{note}</p>}
        {more}
        {cause && <p class={state === "off" ? "warn" : "bad"}>{cause}</p>}
        <Fix text={fix} />
      </div>
      {(last || nextRun) && (
        <div class="timing small">
          {last && (
            <a
              href={receiptLink(last.sessionId, last.messageId)}
              class={last.status === "dead" ? "last bad" : "last small"}
            >
              Last: {last.status}, <When time={last.at} />
            </a>
          )}
          {nextRun && (
            <span>
              Next: <When time={nextRun} />
            </span>
          )}
        </div>
      )}
      <div class="actions">{children}</div>
    </li>
  );
}
