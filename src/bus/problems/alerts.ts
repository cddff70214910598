import { meansAt } from "../../channels/means.ts";
import type { Work } from "../../durable/alarm-loop.ts";
import { Outbox } from "../../durable/outbox.ts";
import { MINUTE } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { Notification } from "../../session/notify.ts";
import { notifyOwner } from "../../session/notify.ts";
import { alertText, recoveryText } from "../../texts/alerts.ts";
import type { Means } from "../../texts/names.ts";
import type { App } from "../../types/app.ts";
import { alertTargets } from "../../types/destination.ts";
import { secretsOf, treatmentOf } from "./catalogue.ts";
import type { OpenProblem, Problems } from "./problems.ts";

/** An alert's text is built at send time, so that it has the latest cause and count of waiting messages. */
type Alert = { problem: OpenProblem; id: string } | { notification: Notification };

/** The minimum time between alerts for a flapping problem. */
const QUIET_PERIOD = 15 * MINUTE;

/** Alerts the owner once per problem and once on recovery. Each problem has a lane, which keeps the two in order. */
export class Alerts {
  readonly #outbox: Outbox<Alert>;

  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly problems: Problems,
  ) {
    this.#outbox = new Outbox(app.config, store, "alerts", {
      send: (alert) => notifyOwner(app, this.#notificationOf(alert)),
    });
  }

  raise(problem: OpenProblem): OpenProblem["alert"] {
    const { key, since } = problem;
    const unsent = this.#outbox.head(key);
    // The problem is back before its last alert was sent. Reuse that alert, and drop the queued recovery.
    if (unsent && "problem" in unsent.item && unsent.tries.due > Date.now()) {
      this.#outbox.remove(key, unsent.place + 1);
      return { at: unsent.tries.due, place: unsent.place };
    }
    const at = Math.max(since + treatmentOf(problem).alertAfter, this.#quietUntil()[key] ?? 0);
    return { at, place: this.#outbox.push(key, { problem, id: crypto.randomUUID() }, at) };
  }

  /** `isLast` means that the subject has no other open problem. */
  ended(problem: OpenProblem, { recovered, isLast }: { recovered: boolean; isLast: boolean }): void {
    const { key, subject, alert, chain } = problem;
    // Cancel the alert if the problem ends before it is due. A dead message stays dead, so its alert is kept.
    const isAlerted = alert !== undefined && (alert.at <= Date.now() || problem.kind === "dead");
    if (isAlerted) this.store.set("quietUntil", { ...this.#quietUntil(), [key]: alert.at + QUIET_PERIOD });
    else if (alert) this.#outbox.remove(key, alert.place);

    // A 401 that turns into a 503 is no recovery. So remember the problem that was alerted, and announce its recovery
    // when the subject has no problem left.
    const alerted = isAlerted ? problem : this.store.get<OpenProblem>(`told:${subject}`);
    this.store.set(`told:${subject}`, isLast ? undefined : alerted);
    if (alerted && isLast && recovered) {
      const text = recoveryText(alerted, this.means());
      this.notify(alerted.key, { id: crypto.randomUUID(), text, chain, about: subject });
    }
  }

  /** The problems whose alert waits for its time. */
  pending(): OpenProblem[] {
    return this.#outbox
      .heads()
      .flatMap(({ item, tries }) => ("problem" in item && tries.due > Date.now() ? item.problem : []));
  }

  /** Drops a pending alert, and the recovery behind it. */
  withdraw({ key }: OpenProblem): void {
    for (let head = this.#outbox.head(key); head; head = this.#outbox.head(key)) this.#outbox.remove(key, head.place);
  }

  notify(lane: string, notification: Notification): void {
    this.#outbox.push(lane, { notification });
  }

  means(): Means {
    return meansAt(this.app.config, alertTargets(this.app.config));
  }

  work(): Work[] {
    return this.#outbox.sending();
  }

  #notificationOf(alert: Alert): Notification {
    if ("notification" in alert) return alert.notification;
    const { subject, key } = alert.problem;
    const problem = this.problems.of(subject).find((open) => open.key === key) ?? alert.problem;
    const text = alertText(
      problem,
      this.problems.waitingFor(problem),
      this.means(),
      secretsOf(subject, this.app.config),
    );
    return { id: alert.id, text, chain: alert.problem.chain, about: subject };
  }

  #quietUntil(): Record<string, number> {
    const all = Object.entries(this.store.get<Record<string, number>>("quietUntil") ?? {});
    return Object.fromEntries(all.filter(([, until]) => until > Date.now()));
  }
}
