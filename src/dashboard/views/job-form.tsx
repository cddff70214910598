import type { TargetedEvent, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { StatusReport } from "../../types/status.ts";
import { callApi } from "../api.ts";
import { Failure, Loaded } from "../components/basics.tsx";
import { Dialog } from "../components/dialog.tsx";
import { absolute } from "../format.ts";
import { useAction, useResource } from "../hooks.ts";
import { query } from "../place.ts";

const TYPING_PAUSE = 250;

/** The fields that are filled in. The others are left to the server's defaults. */
function filledIn(form: HTMLFormElement): Record<string, string> {
  const fields = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
  return Object.fromEntries(fields.filter(([, value]) => value));
}

export function JobForm({ status, onClose }: { status: StatusReport; onClose(): void }): VNode {
  const { busy, error, run } = useAction();
  const [typed, setTyped] = useState<Record<string, string>>({});
  const [{ schedule, timezone = status.timezone }, setSettled] = useState(typed);

  useEffect(() => {
    const timer = setTimeout(setSettled, TYPING_PAUSE, typed);
    return () => clearTimeout(timer);
  }, [typed]);

  function submit(event: TargetedEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    run(async () => {
      await callApi("POST", "/cron", filledIn(form));
      form.closest("dialog")?.close();
    });
  }

  return (
    <Dialog title="New job" onClose={onClose}>
      <form class="fields" onSubmit={submit} onInput={(event) => setTyped(filledIn(event.currentTarget))}>
        <label>
          Id
          <input name="id" placeholder="morning-briefing" autocapitalize="off" required autofocus />
        </label>
        <div class="pair">
          <label>
            Schedule
            <input name="schedule" placeholder="0 8 * * mon-fri" autocapitalize="off" required />
          </label>
          <label>
            Time zone
            <input name="timezone" placeholder={status.timezone} autocapitalize="off" />
          </label>
        </div>
        <div class="preview" aria-live="polite">
          {schedule ? (
            <Preview schedule={schedule} timezone={timezone} />
          ) : (
            <p class="small">Minute, hour, day of the month, month and day of the week, as in crontab.</p>
          )}
        </div>
        <label>
          Message
          <textarea name="message" rows={3} placeholder="What should the agent do?" required />
        </label>
        <label>
          Agent
          <select name="agent">
            <option value="">Default</option>
            {status.agents.map(({ id }) => (
              <option key={id}>{id}</option>
            ))}
          </select>
        </label>
        <Failure error={error} />
        <button type="submit" class="primary" aria-busy={busy}>
          Save job
        </button>
      </form>
    </Dialog>
  );
}

function Preview({ schedule, timezone }: { schedule: string; timezone: string }): VNode {
  const preview = useResource<{ description: string; runs: string[] }>(`/cron/next?${query({ schedule, timezone })}`);
  return (
    <Loaded from={preview}>
      {({ description, runs }) => (
        <>
          <p>
            {description} ({timezone})
          </p>
          <ul class="small" aria-label="Next runs">
            {runs.slice(0, 5).map((time) => (
              <li key={time}>{absolute(time, timezone)}</li>
            ))}
          </ul>
        </>
      )}
    </Loaded>
  );
}
