import type { VNode } from "preact";
import type { ProblemView, StatusReport, SubjectStatus } from "../../types/status.ts";
import { isAbout } from "../../types/subject.ts";
import { Fix, When } from "../components/basics.tsx";
import { counted } from "../format.ts";
import { arrivalsLink, dialogLink, linkTo } from "../place.ts";

type Fault = Partial<ProblemView> & Pick<ProblemView, "subject">;

/** Open problems, then the subjects that are off but have not been needed yet. A node that merely sleeps is no fault. */
function faultsIn({ problems, triggers, agents, channels, skills }: StatusReport): Fault[] {
  const off = [...triggers, ...agents, ...channels, ...skills]
    .filter(({ state }) => state === "off")
    .map(({ kind, id, cause, fix }) => ({ subject: `${kind}:${id}`, cause, fix }));
  return [...problems, ...off.filter((fault) => !problems.some(({ subject }) => subject === fault.subject))];
}

const waitingFor = (subject: string): string =>
  linkTo({ view: "messages", status: isAbout(subject, "channel") ? "replying" : "queued" });

function TriggerLink({ trigger }: { trigger?: SubjectStatus }): VNode | null {
  if (!trigger) return null;
  const { kind, id } = trigger;
  if (kind === "cron") return <a href={dialogLink({ job: id })}>See the job</a>;
  return <a href={arrivalsLink(`${kind}:${id}`)}>See its arrivals</a>;
}

export function Health({ status }: { status: StatusReport }): VNode | null {
  const faults = faultsIn(status);
  if (status.ok) return <h2 class="note good">Everything is working</h2>;
  if (faults.length === 0 && status.paused) return null;
  if (faults.length === 0) return <h2 class="note warn">Whether everything works is not known</h2>;
  return (
    <section class="card faults" aria-label="Problems">
      <header>
        <h2 class="bad">{counted(faults.length, "problem")}</h2>
      </header>
      <ul class="rows">
        {faults.map(({ subject, kind, cause, fix, since, waiting, dead }) => (
          <li key={`${subject} ${kind} ${cause}`} class="row">
            <div class="grow">
              <h3>{subject}</h3>
              <p>{cause}</p>
              <Fix text={fix} />
            </div>
            <div class="timing small">
              {since && <When time={since} />}
              <TriggerLink trigger={status.triggers.find(({ kind, id }) => `${kind}:${id}` === subject)} />
              {dead ? <a href={linkTo({ view: "messages", status: "dead" })}>{counted(dead, "dead message")}</a> : null}
              {waiting ? <a href={waitingFor(subject)}>{counted(waiting, "message")} waiting</a> : null}
            </div>
          </li>
        ))}
      </ul>
    </section>
  );
}
