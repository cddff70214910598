import type { VNode } from "preact";
import type { ProblemView, StatusReport } from "../../http/api-types.ts";
import { When } from "../components/basics.tsx";
import { counted } from "../format.ts";
import { linkTo } from "../place.ts";

type Fault = Partial<ProblemView> & Pick<ProblemView, "subject">;

/** Open problems, and then the broken parts that have raised none because nothing has needed them yet. */
function faultsIn({ problems, triggers, agents, channels, skills, nodes }: StatusReport): Fault[] {
  const parts = [...triggers, ...agents, ...channels, ...skills, ...nodes]
    .filter(({ state }) => state === "off" || state === "failing")
    .map(({ kind, id, cause, fix }) => ({ subject: `${kind}:${id}`, cause, fix }));
  return [...problems, ...parts.filter((part) => !problems.some(({ subject }) => subject === part.subject))];
}

export function Health({ status }: { status: StatusReport }): VNode {
  const faults = faultsIn(status);
  if (faults.length === 0) return <h2 class="note good">Everything is working</h2>;
  return (
    <section class="card faults" aria-label="Problems">
      <header>
        <h2 class="bad">{counted(faults.length, "problem")}</h2>
      </header>
      <ul class="rows">
        {faults.map(({ subject, kind, cause, fix, since, waiting }) => (
          <li key={`${subject} ${kind}`} class="row">
            <div class="grow">
              <h3>{subject}</h3>
              <p>{cause}</p>
              {fix && <code>{fix}</code>}
            </div>
            <div class="timing small">
              {since && <When time={since} />}
              {kind === "dead" && <a href={linkTo({ view: "messages", status: "dead" })}>See dead messages</a>}
              {waiting ? <a href={linkTo({ view: "messages" })}>{counted(waiting, "message")} waiting</a> : null}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
