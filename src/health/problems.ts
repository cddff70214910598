import type { Store } from "../platform/store.ts";
import type { Problem } from "../types/problem.ts";

export interface OpenProblem extends Problem {
  key: string;
  since: number;
  /** Its alert's time, and its place in the queue of alerts. */
  alert?: { at: number; place: number };
}

/** One cause. An outage is one however it shows from minute to minute. */
const keyOf = ({ subject, kind, code }: Problem): string =>
  `${subject} ${kind}${kind === "unavailable" ? "" : ` ${code}`}`;

/** What is broken now. Many sessions can meet one problem, and it lasts until the last of them is past it. */
export class Problems {
  constructor(private readonly store: Store) {}

  all(): OpenProblem[] {
    return this.store
      .all<{ problem: string }>("SELECT problem FROM problems")
      .map(({ problem }) => JSON.parse(problem));
  }

  of(subject: string): OpenProblem[] {
    return this.all().filter((problem) => problem.subject === subject);
  }

  open(problem: Problem, source: string, since: number): { open: OpenProblem; isNew: boolean } {
    const key = keyOf(problem);
    if (problem.kind !== "dead")
      this.store.run("INSERT OR REPLACE INTO troubled VALUES (?, ?, ?)", problem.subject, source, key);
    const known = this.of(problem.subject).find((open) => open.key === key);
    const open = known ?? { ...problem, key, since };
    if (!known) this.save(open);
    return { open, isNew: !known };
  }

  save(problem: OpenProblem): void {
    this.store.run("INSERT OR REPLACE INTO problems VALUES (?, ?)", problem.key, JSON.stringify(problem));
  }

  release(subject: string, source: string): void {
    this.store.run("DELETE FROM troubled WHERE subject = ? AND source = ?", subject, source);
  }

  /** The subject's problems that hold up no source any more. */
  abandoned(subject: string): OpenProblem[] {
    const query = "SELECT 1 FROM troubled WHERE subject = ? AND key = ? LIMIT 1";
    return this.of(subject).filter(({ kind, key }) => kind !== "dead" && !this.store.first(query, subject, key));
  }

  remove({ key }: OpenProblem): void {
    this.store.run("DELETE FROM problems WHERE key = ?", key);
  }

  /** The sources that one problem holds up, or any problem. */
  sources(limit: number, problem?: { subject: string; key: string }): string[] {
    const filter = problem ? [problem.subject, problem.key] : [];
    const query = `SELECT DISTINCT source FROM troubled ${problem ? "WHERE subject = ? AND key = ?" : ""} LIMIT ?`;
    return this.store.all<{ source: string }>(query, ...filter, limit).map(({ source }) => source);
  }
}
