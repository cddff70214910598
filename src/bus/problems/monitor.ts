import { sourceOf } from "../../events/sources.ts";
import { iso } from "../../lib/time.ts";
import { ALERT_SESSION } from "../../session/notify.ts";
import type { App } from "../../types/app.ts";
import type { MessageEnded } from "../../types/event.ts";
import { isOwnPost } from "../../types/message.ts";
import type { Problem } from "../../types/problem.ts";
import type { ProblemView } from "../../types/status.ts";
import type { Log, Origin } from "../log.ts";
import type { MessageIndex } from "../messages/index.ts";
import type { Alerts } from "./alerts.ts";
import { fixFor, treatmentOf } from "./catalogue.ts";
import { deathsIn, isOfMessages } from "./deaths.ts";
import type { OpenProblem, Problems } from "./problems.ts";

/** Opens and closes problems, by what the objects report and by how messages end. */
export class Monitor {
  constructor(
    private readonly app: App,
    private readonly log: Log,
    private readonly problems: Problems,
    private readonly alerts: Alerts,
    private readonly index: MessageIndex,
  ) {
    log.onEvent(({ name, data }, origin) => {
      if (name === "message:done" || name === "message:silent")
        this.#succeeded(data as unknown as MessageEnded, origin);
    });
  }

  opened(problem: Problem, source: string, origin: Origin): void {
    const { open, isNew } = this.problems.open(problem, source, origin.at);
    if (isNew) this.#announce("problem:opened", open, origin);
    // An alert about a failing alert would fail too, without end.
    if (!open.alert && !problem.isTold && source !== sourceOf(ALERT_SESSION))
      this.problems.save({ ...open, alert: this.alerts.raise(open) });
    for (const earlier of this.problems.abandoned(problem.subject)) this.#close(earlier, origin, false);
  }

  closed(subject: string, source: string, origin: Origin, recovered: boolean): void {
    this.problems.release(subject, source);
    for (const problem of this.problems.abandoned(subject)) this.#close(problem, origin, recovered);
  }

  /** A subscriber runs inside the bus, so it is its own source. */
  subscriberTried(subject: string, problem: Problem | undefined): void {
    const origin = { at: Date.now() };
    if (problem) this.opened(problem, subject, origin);
    else this.#closeDeaths(subject, origin);
    if (!problem || problem.kind === "dead") this.closed(subject, subject, origin, !problem);
  }

  /** Closes the problems that the catalogue says are over. */
  review(): void {
    for (const problem of this.problems.all()) {
      if (!treatmentOf(problem).isOver(problem, this.app)) continue;
      this.problems.releaseAll(problem);
      this.#close(problem, { at: Date.now() }, false);
    }
  }

  /** A `dead` problem is shown as long as its messages are dead, even if its subject has recovered. */
  views(): ProblemView[] {
    const deaths = deathsIn(this.index);
    const open = this.problems.all().filter((problem) => !isOfMessages(problem) || deaths.mayInclude(problem.subject));
    const others = deaths.all.filter(
      ({ subject }) => !open.some((known) => known.kind === "dead" && known.subject === subject),
    );
    return [...open, ...others].map((problem) => {
      const { subject, kind, cause, since } = problem;
      const dead = kind === "dead" ? deaths.all.find((death) => death.subject === subject)?.count : undefined;
      const isOpen = "key" in problem;
      return {
        subject,
        kind,
        cause,
        fix: fixFor(this.app.config, problem),
        since: iso(since),
        waiting: isOpen ? this.problems.waitingFor(problem) : 0,
        dead,
        isOver: isOpen ? undefined : true,
      };
    });
  }

  /** Call after a skip, which may have dismissed a problem's last dead message. */
  closeDismissed(): void {
    const open = this.problems.all().filter(isOfMessages);
    const pending = this.alerts.pending().filter(isOfMessages);
    if (open.length + pending.length === 0) return;
    const deaths = deathsIn(this.index);
    const isDismissed = ({ subject }: Problem): boolean => !deaths.mayInclude(subject);
    for (const problem of open.filter(isDismissed)) this.#close(problem, { at: Date.now() }, false);
    for (const problem of pending.filter(isDismissed)) this.alerts.withdraw(problem);
  }

  /** A success closes the `dead` problems of its agent and channels. */
  #succeeded({ agent, channels, trigger }: MessageEnded, origin: Origin): void {
    // A delivered alert does not prove that the failure it reports is over.
    if (isOwnPost(trigger)) return;
    for (const subject of [`agent:${agent}`, ...channels.map((channel) => `channel:${channel}`)])
      this.#closeDeaths(subject, origin);
  }

  #closeDeaths(subject: string, origin: Origin): void {
    for (const problem of this.problems.of(subject)) if (problem.kind === "dead") this.#close(problem, origin, true);
  }

  #close(problem: OpenProblem, origin: Origin, recovered: boolean): void {
    this.problems.remove(problem);
    this.#announce("problem:closed", problem, origin);
    this.alerts.ended(problem, { recovered, isLast: this.problems.of(problem.subject).length === 0 });
  }

  #announce(name: string, { subject, cause, chain }: Problem, origin: Origin): void {
    this.log.append(name, { subject, cause }, { ...origin, chain });
  }
}
