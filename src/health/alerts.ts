import type { Work } from "../durable/alarm-loop.ts";
import { attempt } from "../durable/attempt.ts";
import { Queue } from "../durable/queue.ts";
import { DAY, MINUTE } from "../lib/time.ts";
import type { Store } from "../platform/store.ts";
import type { Notification } from "../session/notify.ts";
import { notifyOwner } from "../session/notify.ts";
import type { App } from "../types/app.ts";
import type { Problem } from "../types/problem.ts";
import { alertText, recoveryText } from "./alert-text.ts";
import type { OpenProblem } from "./problems.ts";

/** A problem's text is made as it is sent, so that it has the latest count of waiting messages. */
type Alert = { problem: OpenProblem; id: string } | { notification: Notification };

/** A cause that keeps coming and going is reported this often at most. */
const QUIET_PERIOD = 15 * MINUTE;

/** How long a problem lasts before it is worth an alert. */
function patienceFor({ kind, subject }: Problem): number {
  if (kind !== "unavailable") return 0;
  return subject.startsWith("node:") ? DAY : 15 * MINUTE;
}

/** Tells the owner once of each cause, and once of its end. Each cause has a lane, so the two keep their order. */
export class Alerts {
  readonly #queue: Queue<Alert>;

  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly waitingFor: (problem: OpenProblem) => Promise<number>,
  ) {
    this.#queue = new Queue(store, "alerts");
  }

  raise(problem: OpenProblem): OpenProblem["alert"] {
    const { key, since } = problem;
    const unsent = this.#queue.head(key);
    // The cause is back before its last alert went out. That alert serves again, and the recovery behind it is dropped.
    if (unsent && "problem" in unsent.item && unsent.tries.due > Date.now()) {
      this.#queue.remove(key, unsent.place + 1);
      return { at: unsent.tries.due, place: unsent.place };
    }
    const at = Math.max(since + patienceFor(problem), this.#quietUntil()[key] ?? 0);
    return { at, place: this.#queue.push(key, { problem, id: crypto.randomUUID() }, at) };
  }

  /** `isLast` if its subject has no other problem now. */
  ended(problem: OpenProblem, { isMended, isLast }: { isMended: boolean; isLast: boolean }): void {
    const { key, subject, alert, chain } = problem;
    // A problem that passes before its alert is due needs none. A dead message stays dead, so its alert still goes out.
    const isTold = alert !== undefined && (alert.at <= Date.now() || problem.kind === "dead");
    if (isTold) this.store.set("quietUntil", { ...this.#quietUntil(), [key]: alert.at + QUIET_PERIOD });
    else if (alert) this.#queue.remove(key, alert.place);

    // A 401 that turns into a 503 is no recovery. So the problem that the owner was told of is remembered,
    // and its recovery is announced when the subject has no problem left.
    const told = isTold ? problem : this.store.get<OpenProblem>(`told:${subject}`);
    this.store.set(`told:${subject}`, isLast ? undefined : told);
    if (told && isLast && isMended) this.notify(told.key, { id: crypto.randomUUID(), text: recoveryText(told), chain });
  }

  notify(lane: string, notification: Notification): void {
    this.#queue.push(lane, { notification });
  }

  work(): Work[] {
    return this.#queue.work(async (queued) => {
      const { lane, tries, item } = queued;
      const run = async (): Promise<void> => notifyOwner(this.app, await this.#notificationOf(item));
      this.#queue.settle(queued, (await attempt(this.app.config, { subject: lane, tries, run })).next);
    });
  }

  async #notificationOf(alert: Alert): Promise<Notification> {
    if ("notification" in alert) return alert.notification;
    const { id, problem } = alert;
    return { id, text: alertText(this.app.config, problem, await this.waitingFor(problem)), chain: problem.chain };
  }

  #quietUntil(): Record<string, number> {
    const all = Object.entries(this.store.get<Record<string, number>>("quietUntil") ?? {});
    return Object.fromEntries(all.filter(([, until]) => until > Date.now()));
  }
}
