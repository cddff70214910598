import type { VNode } from "preact";
import type { Preview } from "../../types/orders.ts";
import type { StatusReport } from "../../types/status.ts";
import { counted } from "../format.ts";
import { When } from "./basics.tsx";

/** The triggers that have arrivals, which mutes and follow-ups act on. */
export const listeningTriggers = ({ triggers }: StatusReport): string[] =>
  triggers.filter(({ kind }) => kind !== "cron").map(({ kind, id }) => `${kind}:${id}`);

export const TriggerField = ({ status }: { status: StatusReport }): VNode => (
  <label>
    Trigger
    <select name="trigger" required>
      {listeningTriggers(status).map((key) => (
        <option key={key}>{key}</option>
      ))}
    </select>
  </label>
);

/** What a rule would have done to the stored arrivals. */
export function Matches({ verb, noun, preview }: { verb: string; noun: string; preview: Preview }): VNode {
  const { matched, total, days, examples, unjudged } = preview;
  return (
    <>
      <p>
        In the last {counted(days, "day")}, this would have {verb} {matched.toLocaleString()} of {counted(total, noun)}.
        {unjudged > 0 && ` ${unjudged.toLocaleString()} could not be judged.`}
      </p>
      <ul class="small">
        {examples.map(({ id, at, text }) => (
          <li key={id} class="line">
            <When time={at} /> · {text}
          </li>
        ))}
      </ul>
    </>
  );
}
