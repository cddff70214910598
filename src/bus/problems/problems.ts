import type { Store } from "../../platform/store.ts";
import type { Problem } from "../../types/problem.ts";

export interface OpenProblem extends Problem {
  key: string;
  since: number;
  /** Its alert's time, and its place in the queue of alerts. */
  alert?: { at: number; place: number };
}

/** Identifies a problem. All outages of a subject share one key, whatever their error codes. */
const keyOf = ({ subject, kind, code }: Problem): string =>
  `${subject} ${kind}${kind === "unavailable" ? "" : ` ${code}`}`;

/** The open problems. Many sessions can share one, and it stays open until the last of them releases it. */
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
      this.store.run("INSERT OR REPLACE INTO troubled VALUES (?, ?, ?, 0)", problem.subject, source, key);
    const known = this.of(problem.subject).find((open) => open.key === key);
    // It keeps its start and its alert, and shows the latest cause.
    const open = known
      ? { ...known, code: problem.code, cause: problem.cause, fix: problem.fix }
      : { ...problem, key, since };
    if (open.cause !== known?.cause) this.save(open);
    return { open, isNew: !known };
  }

  save(problem: OpenProblem): void {
    this.store.run("INSERT OR REPLACE INTO problems VALUES (?, ?)", problem.key, JSON.stringify(problem));
  }

  release(subject: string, source: string): void {
    this.store.run("DELETE FROM troubled WHERE subject = ? AND source = ?", subject, source);
  }

  releaseAll({ subject, key }: OpenProblem): void {
    this.store.run("DELETE FROM troubled WHERE subject = ? AND key = ?", subject, key);
  }

  /** The subject's problems that no source reports any more. */
  abandoned(subject: string): OpenProblem[] {
    const query = "SELECT 1 FROM troubled WHERE subject = ? AND key = ? LIMIT 1";
    return this.of(subject).filter(({ kind, key }) => kind !== "dead" && !this.store.first(query, subject, key));
  }

  remove({ key }: OpenProblem): void {
    this.store.run("DELETE FROM problems WHERE key = ?", key);
  }

  /** How many of a source's messages wait, by subject. */
  noteWaiting(source: string, waiting: Record<string, number>): void {
    const query = "UPDATE troubled SET waiting = ?1 WHERE subject = ?2 AND source = ?3 AND waiting IS NOT ?1";
    for (const [subject, count] of Object.entries(waiting)) this.store.run(query, count, subject, source);
  }

  /** How many messages the problem delays. */
  waitingFor({ subject, key }: OpenProblem): number {
    const query = "SELECT sum(waiting) AS count FROM troubled WHERE subject = ? AND key = ?";
    return this.store.first<{ count: number | null }>(query, subject, key)?.count ?? 0;
  }

  /** The sources of the gates that have a problem open, in order. */
  gateSources(): string[] {
    const query = "SELECT DISTINCT source FROM troubled WHERE source GLOB 'gate:*' ORDER BY source";
    return this.store.all<{ source: string }>(query).map(({ source }) => source);
  }
}
