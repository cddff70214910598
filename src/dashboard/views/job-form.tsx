import type { TargetedEvent, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { RouseError } from "../../lib/errors.ts";
import { doubtAbout } from "../../lib/zone-names.ts";
import type { JobView } from "../../types/job.ts";
import type { StatusReport } from "../../types/status.ts";
import { callApi, jobPath } from "../api.ts";
import { Failure, Loaded } from "../components/basics.tsx";
import { channelNames, inZone } from "../format.ts";
import { useAction, useResource } from "../hooks.ts";
import { query } from "../place.ts";

const TYPING_PAUSE = 250;
const FIELDS = ["id", "schedule", "at", "timezone", "message", "agent", "replyTo"] as const;

type Field = (typeof FIELDS)[number];
type Values = Partial<Record<Field, string | null>>;

/** Only these are sent, so that a change made elsewhere meanwhile stays. An emptied field goes back to its default. */
const changes = (from: Values, to: Values): object =>
  Object.fromEntries(
    FIELDS.filter((name) => (to[name] || "") !== (from[name] || "")).map((name) => {
      const value = to[name]?.trim() || null;
      return [name, value && name === "replyTo" ? JSON.parse(value) : value];
    }),
  );

/** Adds a job, or changes the one that is given. */
export function JobForm({ status, job }: { status: StatusReport; job?: JobView }): VNode {
  const { busy, error, run } = useAction();
  const [first] = useState<Values>({ ...job, replyTo: job?.replyTo && JSON.stringify(job.replyTo) });
  const [typed, setTyped] = useState(first);
  const [{ schedule, timezone }, setSettled] = useState(first);
  // A job can name an agent that is gone.
  const agents = new Set([...status.agents.map(({ id }) => id), first.agent ?? []].flat());
  // Each choice is the JSON of a `replyTo`. A job can have one that the form could not make, such as several channels.
  const channels = new Map(
    [...status.channels.map(({ id }) => id), [], ...(job?.replyTo ? [job.replyTo] : [])].map(
      (replyTo): [string, string] => [JSON.stringify(replyTo), channelNames(replyTo)],
    ),
  );

  useEffect(() => {
    const timer = setTimeout(setSettled, TYPING_PAUSE, typed);
    return () => clearTimeout(timer);
  }, [typed]);

  const bound = (name: Field): object => ({
    value: typed[name] ?? "",
    onInput: ({ currentTarget: { value } }: TargetedEvent<HTMLInputElement>) =>
      setTyped((typed) => ({ ...typed, [name]: value })),
  });

  function submit(event: TargetedEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    run(async () => {
      await callApi(job ? "PATCH" : "POST", job ? jobPath(job.id) : "/cron", changes(first, typed));
      form.closest("dialog")?.close();
    });
  }

  return (
    <form class="fields" onSubmit={submit}>
      {!job && (
        <label>
          Id
          <input {...bound("id")} placeholder="morning-briefing" autocapitalize="off" required autofocus />
        </label>
      )}
      <div class="pair">
        <label>
          {first.at ? "Once, at" : "Schedule"}
          <input
            {...bound(first.at ? "at" : "schedule")}
            placeholder={first.at ?? "0 8 * * mon-fri"}
            autocapitalize="off"
            required
          />
        </label>
        <label>
          Time zone
          <input {...bound("timezone")} placeholder={status.timezone} autocapitalize="off" />
        </label>
      </div>
      <div class="preview" aria-live="polite" hidden={Boolean(first.at)}>
        {schedule?.trim() ? (
          <Preview schedule={schedule.trim()} timezone={timezone?.trim() || status.timezone} />
        ) : (
          <p class="small">Minute, hour, day of the month, month and day of the week, as in crontab.</p>
        )}
      </div>
      <label>
        Message
        <textarea {...bound("message")} rows={4} placeholder="What should the agent do?" required />
      </label>
      <div class="pair">
        <label>
          Agent
          <select {...bound("agent")}>
            <option value="">Default</option>
            {[...agents].map((id) => (
              <option key={id}>{id}</option>
            ))}
          </select>
        </label>
        <label>
          Channel
          <select {...bound("replyTo")}>
            <option value="">Default</option>
            {[...channels].map(([value, name]) => (
              <option key={value} value={value}>
                {name}
              </option>
            ))}
          </select>
        </label>
      </div>
      <Failure error={error} />
      <button type="submit" class="primary" aria-busy={busy}>
        Save job
      </button>
    </form>
  );
}

function Preview({ schedule, timezone }: { schedule: string; timezone: string }): VNode {
  const preview = useResource<{ description: string; runs: string[] }>(`/cron/next?${query({ schedule, timezone })}`);
  const doubt = doubtAbout(timezone);
  if (doubt) return <Failure error={new RouseError("doubtful_zone", doubt)} />;
  return (
    <Loaded from={preview}>
      {({ description, runs }) => (
        <>
          <p>
            {description} ({timezone})
          </p>
          <ul class="small" aria-label="Next runs">
            {runs.map((time) => (
              <li key={time}>{inZone(time, timezone)}</li>
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}
