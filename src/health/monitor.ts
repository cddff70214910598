import type { Endings } from "../events/endings.ts";
import type { Log, Origin } from "../events/log.ts";
import { sourceOf } from "../events/sources.ts";
import { iso } from "../lib/time.ts";
import { ALERT_SESSION } from "../session/notify.ts";
import { isInConfig } from "../skills/problems.ts";
import type { App } from "../types/app.ts";
import type { MessageEnded } from "../types/event.ts";
import type { Problem } from "../types/problem.ts";
import type { ProblemView } from "../types/status.ts";
import { fixFor } from "./alert-text.ts";
import type { Alerts } from "./alerts.ts";
import { deathsIn, isOfMessages } from "./deaths.ts";
import type { OpenProblem, Problems } from "./problems.ts";

/** Opens and closes problems, by what the objects report and by how messages end. */
export class Monitor {
  constructor(
    private readonly app: App,
    private readonly log: Log,
    private readonly problems: Problems,
    private readonly alerts: Alerts,
    private readonly endings: Endings,
  ) {
    log.onEvent(({ name, data }, origin) => {
      if (name === "message:done" || name === "message:silent")
        this.#succeeded(data as unknown as MessageEnded, origin);
      else if (name === "message:skipped") this.#closeDismissed(origin);
    });
  }

  opened(problem: Problem, source: string, origin: Origin): void {
    const { open, isNew } = this.problems.open(problem, source, origin.at);
    if (isNew) this.#announce("problem:opened", open, origin);
    // An alert about a failing alert would fail too, without end.
    if (!open.alert && source !== sourceOf(ALERT_SESSION))
      this.problems.save({ ...open, alert: this.alerts.raise(open) });
    for (const earlier of this.problems.abandoned(problem.subject)) this.#close(earlier, origin, false);
  }

  closed(subject: string, source: string, origin: Origin, isMended: boolean): void {
    this.problems.release(subject, source);
    for (const problem of this.problems.abandoned(subject)) this.#close(problem, origin, isMended);
  }

  /** A subscriber runs inside the bus, so it is its own source. */
  subscriberTried(subject: string, problem: Problem | undefined): void {
    const origin = { at: Date.now() };
    if (problem) this.opened(problem, subject, origin);
    else this.#closeDeaths(subject, origin);
    if (!problem || problem.kind === "dead") this.closed(subject, subject, origin, !problem);
  }

  /** A death is forgotten with its message. */
  forgetDeaths(before: number): void {
    for (const problem of this.problems.all()) {
      if (problem.kind === "dead" && problem.since < before) this.#close(problem, { at: Date.now() }, false);
    }
  }

  /** No turn will open a skill that has left the config, so none would close its problem. */
  forgetSkills(): void {
    for (const { subject } of this.problems.all()) {
      if (subject.startsWith("skill:") && !isInConfig(this.app, subject.slice("skill:".length)))
        this.closed(subject, subject, { at: Date.now() }, false);
    }
  }

  /** A death is shown for as long as a message is dead of it, whether or not its subject has worked since. */
  views(): ProblemView[] {
    const deaths = deathsIn(this.endings);
    const open = this.problems.all().filter((problem) => !isOfMessages(problem) || deaths.mayInclude(problem.subject));
    const others = deaths.all.filter(
      ({ subject }) => !open.some((known) => known.kind === "dead" && known.subject === subject),
    );
    return [...open, ...others].map((problem) => {
      const { subject, kind, cause, since } = problem;
      const dead = kind === "dead" ? deaths.all.find((death) => death.subject === subject)?.count : undefined;
      const waiting = "key" in problem ? this.problems.waitingFor(problem) : 0;
      return { subject, kind, cause, fix: fixFor(this.app.config, problem), since: iso(since), waiting, dead };
    });
  }

  #closeDismissed(origin: Origin): void {
    const open = this.problems.all().filter(isOfMessages);
    const deaths = open.length > 0 ? deathsIn(this.endings) : undefined;
    for (const problem of open) if (!deaths?.mayInclude(problem.subject)) this.#close(problem, origin, false);
  }

  /** A success shows that what killed earlier messages is over. */
  #succeeded({ agent, channels, trigger }: MessageEnded, origin: Origin): void {
    // That an alert got through says nothing of the message that it was about.
    if (trigger === "alert" || trigger === "approval") return;
    for (const subject of [`agent:${agent}`, ...channels.map((channel) => `channel:${channel}`)])
      this.#closeDeaths(subject, origin);
  }

  #closeDeaths(subject: string, origin: Origin): void {
    for (const problem of this.problems.of(subject)) if (problem.kind === "dead") this.#close(problem, origin, true);
  }

  #close(problem: OpenProblem, origin: Origin, isMended: boolean): void {
    this.problems.remove(problem);
    this.#announce("problem:closed", problem, origin);
    this.alerts.ended(problem, { isMended, isLast: this.problems.of(problem.subject).length === 0 });
  }

  #announce(name: string, { subject, cause, chain }: Problem, origin: Origin): void {
    this.log.append(name, { subject, cause }, { ...origin, chain });
  }
}
