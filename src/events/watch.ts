import type { App } from "../app.ts";
import type { ProblemView } from "../http/api-types.ts";
import type { Store } from "../platform/store.ts";
import type { Queue } from "../session/queue.ts";
import { firstTry } from "../session/retry.ts";
import { iso, MINUTE } from "../time.ts";
import { ALERT_SESSION, fixFor, patienceFor, recoveryText } from "./alerts.ts";
import { sessionOf } from "./directory.ts";
import type { BusEvent, MessageEnded, Problem } from "./event.ts";
import type { Origin } from "./log.ts";
import { type OpenProblem, Problems } from "./problems.ts";
import type { Task } from "./subscribers.ts";

/** A cause that keeps coming and going is reported this often at most. */
const QUIET_PERIOD = 15 * MINUTE;
const SESSIONS_ASKED = 20;

const laneOf = ({ key }: OpenProblem): string => `alert:${key}`;

/** Opens and closes problems, and queues one alert for each cause and one for its end. */
export class Watch {
  readonly problems: Problems;

  constructor(
    private readonly app: App,
    private readonly store: Store,
    private readonly queue: Queue<Task>,
    private readonly emit: (name: string, data: object, origin: Origin, chain?: string[]) => void,
  ) {
    this.problems = new Problems(store);
  }

  opened(problem: Problem, source: string, origin: Origin): void {
    const { open, isNew } = this.problems.open(problem, source, origin.at);
    if (isNew) this.emit("problem:opened", { subject: open.subject, cause: open.cause }, origin, open.chain);
    if (!open.alert && sessionOf(source) !== ALERT_SESSION) {
      const quietUntil = this.#quietPeriods()[open.key] ?? 0;
      const at = Math.max(open.since + patienceFor(open), quietUntil);
      const task: Task = { problem: open, id: crypto.randomUUID() };
      this.problems.save({
        ...open,
        alert: { at, place: this.queue.push(laneOf(open), task, { ...firstTry(), due: at }) },
      });
    }
    for (const earlier of this.problems.abandoned(problem.subject)) this.#close(earlier, origin);
  }

  closed(subject: string, source: string, origin: Origin): void {
    this.problems.release(subject, source);
    for (const problem of this.problems.abandoned(subject)) this.#close(problem, origin);
  }

  /** A success shows that what killed earlier messages is over. */
  succeeded({ data }: BusEvent, origin: Origin): void {
    const { agent, channels, trigger } = data as unknown as MessageEnded;
    // That an alert got through says nothing of the message that it was about.
    if (trigger === "alert") return;
    for (const subject of [`agent:${agent}`, ...channels.map((channel) => `channel:${channel}`)])
      this.mended(subject, origin);
  }

  mended(subject: string, origin: Origin): void {
    for (const problem of this.problems.of(subject)) if (problem.kind === "dead") this.#close(problem, origin);
  }

  /** A death is forgotten with its message. */
  expire(cutoff: number): void {
    for (const problem of this.problems.all()) {
      if (problem.kind === "dead" && problem.since < cutoff)
        this.#close({ ...problem, alert: undefined }, { at: Date.now() });
    }
  }

  async waiting(problem: OpenProblem): Promise<number> {
    const sessions = this.problems.sources(SESSIONS_ASKED, problem).flatMap((source) => sessionOf(source) ?? []);
    const counts = sessions.map((id) =>
      this.app
        .object("Session", id)
        .waiting(problem.subject)
        .catch(() => 0),
    );
    return (await Promise.all(counts)).reduce((sum, count) => sum + count, 0);
  }

  views(): Promise<ProblemView[]> {
    const view = async (problem: OpenProblem): Promise<ProblemView> => {
      const { subject, kind, cause, since } = problem;
      return { subject, kind, cause, fix: fixFor(problem), since: iso(since), waiting: await this.waiting(problem) };
    };
    return Promise.all(this.problems.all().map(view));
  }

  #close(problem: OpenProblem, origin: Origin): void {
    const { subject, cause, alert, chain } = problem;
    this.problems.remove(problem);
    this.emit("problem:closed", { subject, cause }, origin, chain);
    if (!alert) return;
    if (alert.at > Date.now()) {
      this.queue.remove(laneOf(problem), alert.place);
      return;
    }
    this.store.set("quietUntil", { ...this.#quietPeriods(), [problem.key]: alert.at + QUIET_PERIOD });
    // One trouble that has turned into another is no recovery.
    if (this.problems.of(subject).length > 0) return;
    this.queue.push(laneOf(problem), { notification: { id: crypto.randomUUID(), text: recoveryText(problem), chain } });
  }

  #quietPeriods(): Record<string, number> {
    const all = Object.entries(this.store.get<Record<string, number>>("quietUntil") ?? {});
    return Object.fromEntries(all.filter(([, until]) => until > Date.now()));
  }
}
