import type { Queue } from "../durable/queue.ts";
import { firstTry } from "../durable/retry.ts";
import type { Store } from "../durable/store.ts";
import type { Origin } from "../events/log.ts";
import type { Task } from "../events/subscribers.ts";
import { iso, MINUTE } from "../lib/time.ts";
import type { App } from "../types/app.ts";
import type { BusEvent, MessageEnded, Problem } from "../types/event.ts";
import type { ProblemView } from "../types/status.ts";
import { ALERT_SESSION, fixFor, patienceFor, recoveryText } from "./alert-text.ts";
import { type OpenProblem, Problems } from "./problems.ts";
import { sessionOf } from "./session-list.ts";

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
    if (!open.alert && sessionOf(source) !== ALERT_SESSION) this.problems.save({ ...open, alert: this.#alert(open) });
    for (const earlier of this.problems.abandoned(problem.subject)) this.#close(earlier, origin, false);
  }

  closed(subject: string, source: string, origin: Origin, isMended: boolean): void {
    this.problems.release(subject, source);
    for (const problem of this.problems.abandoned(subject)) this.#close(problem, origin, isMended);
  }

  /** A success shows that what killed earlier messages is over. */
  succeeded({ data }: BusEvent, origin: Origin): void {
    const { agent, channels, trigger } = data as unknown as MessageEnded;
    // That an alert got through says nothing of the message that it was about.
    if (trigger === "alert") return;
    for (const subject of [`agent:${agent}`, ...channels.map((channel) => `channel:${channel}`)])
      this.#mended(subject, origin);
  }

  /** How a trigger or handler of the bus itself fared with an event. */
  tried(subject: string, problem: Problem | undefined): void {
    const origin = { at: Date.now() };
    if (problem) this.opened(problem, subject, origin);
    else this.#mended(subject, origin);
    if (!problem || problem.kind === "dead") this.closed(subject, subject, origin, !problem);
  }

  #mended(subject: string, origin: Origin): void {
    for (const problem of this.problems.of(subject)) if (problem.kind === "dead") this.#close(problem, origin, true);
  }

  /** A death is forgotten with its message. */
  expire(cutoff: number): void {
    for (const problem of this.problems.all()) {
      if (problem.kind === "dead" && problem.since < cutoff) this.#close(problem, { at: Date.now() }, false);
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

  #close(problem: OpenProblem, origin: Origin, isMended: boolean): void {
    const { subject, cause, alert, chain } = problem;
    this.problems.remove(problem);
    this.emit("problem:closed", { subject, cause }, origin, chain);

    // A trouble that passes before its alert is due is not worth one, but a dead message stays dead.
    const isTold = alert !== undefined && (alert.at <= Date.now() || problem.kind === "dead");
    if (isTold) this.store.set("quietUntil", { ...this.#quietPeriods(), [problem.key]: alert.at + QUIET_PERIOD });
    else if (alert) this.queue.remove(laneOf(problem), alert.place);

    // One trouble that has turned into another is no recovery, so the word is owed until the last one ends.
    const owed = isTold ? problem : this.store.get<OpenProblem>(`told:${subject}`);
    const isOver = this.problems.of(subject).length === 0;
    this.store.set(`told:${subject}`, isOver ? undefined : owed);
    if (!owed || !isOver || !isMended) return;
    this.queue.push(laneOf(owed), { notification: { id: crypto.randomUUID(), text: recoveryText(owed), chain } });
  }

  #alert(problem: OpenProblem): OpenProblem["alert"] {
    const lane = laneOf(problem);
    const waiting = this.queue.head(lane);
    // The cause is back before its last alert went out. That alert stands for both, and the recovery behind it is off.
    if (waiting && "problem" in waiting.item && waiting.tries.due > Date.now()) {
      this.queue.remove(lane, waiting.place + 1);
      return { at: waiting.tries.due, place: waiting.place };
    }
    const at = Math.max(problem.since + patienceFor(problem), this.#quietPeriods()[problem.key] ?? 0);
    return { at, place: this.queue.push(lane, { problem, id: crypto.randomUUID() }, { ...firstTry(), due: at }) };
  }

  #quietPeriods(): Record<string, number> {
    const all = Object.entries(this.store.get<Record<string, number>>("quietUntil") ?? {});
    return Object.fromEntries(all.filter(([, until]) => until > Date.now()));
  }
}
