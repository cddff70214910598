import { RouseError } from "../../lib/errors.ts";
import { SECOND } from "../../lib/time.ts";
import { withTimeout } from "../../lib/timeout.ts";
import { pollUntil } from "../../lib/wait.ts";
import type { ObjectHooks, ObjectHost } from "../../platform/types.ts";
import type { App } from "../../types/app.ts";
import type { Check, DoctorObject, Trial } from "../../types/doctor.ts";
import { checkOf } from "./check.ts";
import { partOf, partsOf } from "./parts.ts";

const ALARM_WAIT = 20 * SECOND;

/** Checks the part that it is named after. Loading a model's package needs more CPU time than a free Worker has. */
export class Doctor implements DoctorObject, ObjectHooks {
  #rings = 0;

  constructor(
    private readonly host: ObjectHost,
    private readonly app: App,
  ) {}

  async check(): Promise<Check> {
    const { app, host } = this;
    const { subject, limitMs, attempt } = partOf(await partsOf(app), host.name);
    return checkOf(
      app,
      subject,
      withTimeout(limitMs, (signal) => attempt({ signal, ringAlarm: () => this.#ring() })),
    );
  }

  async alarm(): Promise<void> {
    this.#rings++;
  }

  async #ring(): Trial {
    const before = this.#rings;
    await this.host.setAlarm(Date.now());
    if (await pollUntil(() => this.#rings > before, ALARM_WAIT)) return;
    throw new RouseError("no_alarm", `an alarm did not ring within ${ALARM_WAIT / SECOND} s`, {
      fix: "run this again in a few minutes, and see whether the host reports an outage",
    });
  }
}
