import { entriesOf } from "../../config/file.ts";
import type { Config } from "../../config/load.ts";
import { iso } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import { cronAdmission } from "./admission.ts";
import type { JobState } from "./job.ts";
import { sessionOf, timingOf, triggerOf } from "./job.ts";
import type { Revisions, RunRef } from "./revisions.ts";
import { runsOf } from "./schedule.ts";
import type { Job } from "./schema.ts";

interface Row {
  id: string;
  spec: string | null;
  timing: string;
  file_enabled: number | null;
  enabled: number;
  next_run: number | null;
  failures: number;
  last_message: string | null;
  last_session: string | null;
  added_at: number | null;
  has_run: number | null;
}

const choiceIn = ({ agent, replyTo }: Job): string => JSON.stringify([agent, replyTo]);

/** The jobs of the file, the API and agents, in one table. */
export class JobTable {
  readonly #store: Store;
  readonly #config: Config;
  readonly #file: Map<string, Job>;

  readonly #revisions: Revisions;

  constructor(store: Store, config: Config, revisions: Revisions) {
    this.#revisions = revisions;
    this.#store = store;
    this.#config = config;
    this.#file = new Map(entriesOf(config, cronAdmission.list).map((job) => [job.id, job]));
  }

  /** Brings the table in line with the file, and says whether it had to. An unchanged file costs one row to read. */
  adoptFile({ isForced } = { isForced: false }): boolean {
    const file = [...this.#file.values()];
    const summary = JSON.stringify([
      this.#config.timezone,
      file.map((job) => [job.id, job.enabled, this.#timing(job)]),
    ]);
    if (!isForced && this.#store.get("file") === summary) return false;
    this.#store.transaction(() => {
      const rows = new Map(this.#store.all<Row>("SELECT * FROM jobs").map((row) => [row.id, row]));
      for (const job of file) {
        const row = rows.get(job.id);
        const commandHolds = row?.file_enabled === Number(job.enabled);
        this.save({ ...job, enabled: commandHolds ? row.enabled === 1 : job.enabled });
        rows.delete(job.id);
      }
      for (const row of rows.values()) {
        if (row.spec === null) this.remove(row.id);
        else this.save(this.#state(row).job);
      }
      this.#store.set("file", summary);
    });
    return true;
  }

  find(id: string): JobState | undefined {
    return this.#select("WHERE id = ?", id)[0];
  }

  /** The file's jobs in its order, then the others by id. */
  all(): JobState[] {
    const states = new Map(this.#select("ORDER BY id").map((state) => [state.job.id, state]));
    return [...new Set([...this.#file.keys(), ...states.keys()])].flatMap((id) => states.get(id) ?? []);
  }

  due(limit: number): JobState[] {
    return this.#select("WHERE due <= ? ORDER BY due LIMIT ?", Date.now(), limit);
  }

  nextDue(): number | undefined {
    return this.#store.first<{ due: number }>("SELECT due FROM jobs WHERE due IS NOT NULL ORDER BY due LIMIT 1")?.due;
  }

  countByAgents(): number {
    return this.#store.all("SELECT 1 FROM jobs WHERE by_agent = 1").length;
  }

  /** A job that is new, enabled again or timed anew counts from now. Any other keeps the run that it is owed. */
  save(job: Job): void {
    const before = this.#store.first<Row>("SELECT * FROM jobs WHERE id = ?", job.id);
    const inFile = this.#file.get(job.id);
    const [timing, enabled] = [this.#timing(job), Number(job.enabled)];
    this.#store.run(
      `INSERT INTO jobs (id, spec, by_agent, timing, file_enabled, enabled, added_at) VALUES (?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET spec = excluded.spec, by_agent = excluded.by_agent, timing = excluded.timing,
         file_enabled = excluded.file_enabled, enabled = excluded.enabled,
         has_run = iif(timing = excluded.timing, has_run, NULL)`,
      job.id,
      inFile ? null : JSON.stringify(job),
      job.by ? 1 : 0,
      timing,
      inFile ? Number(inFile.enabled) : null,
      enabled,
      Date.now(),
    );
    if (before?.enabled && !enabled) this.#withdraw(before, "its job was disabled");
    if (before?.spec && choiceIn(JSON.parse(before.spec)) !== choiceIn(job)) {
      const choice = { agent: job.agent ?? null, replyTo: job.replyTo ?? null };
      for (const session of new Set([this.#lastSession(before), sessionOf(this.#state(before).job)])) {
        this.#revisions.add(session, { trigger: triggerOf(job.id), choice, at: iso(Date.now()) });
      }
    }
    if (before?.timing === timing && before.enabled === enabled) return;
    this.advance(job.id, job.enabled ? runsOf(timingOf(job, this.#config))(Date.now()) : undefined);
  }

  advance(id: string, nextRun: number | undefined, lastRun?: RunRef): void {
    this.#store.run(
      `UPDATE jobs SET next_run = ?1, due = ?1, failures = 0,
         last_message = coalesce(?2, last_message), last_session = coalesce(?3, last_session) WHERE id = ?4`,
      nextRun ?? null,
      lastRun?.id ?? null,
      lastRun?.sessionId ?? null,
      id,
    );
  }

  /** A one-time job has had its run. */
  finish(id: string): void {
    this.#store.run("UPDATE jobs SET next_run = NULL, due = NULL, failures = 0, has_run = 1 WHERE id = ?", id);
  }

  postpone(id: string, due: number): void {
    this.#store.run("UPDATE jobs SET due = ?, failures = failures + 1 WHERE id = ?", due, id);
  }

  remove(id: string): void {
    const row = this.#store.first<Row>("DELETE FROM jobs WHERE id = ? RETURNING *", id);
    if (row) this.#withdraw(row, "its job was removed");
  }

  #withdraw(row: Row, reason: string): void {
    if (row.last_message) this.#revisions.add(this.#lastSession(row), { messageId: row.last_message, reason });
  }

  #lastSession(row: Row): string {
    return row.last_session ?? this.#state(row).job.sessionId ?? triggerOf(row.id);
  }

  #timing(job: Job): string {
    return Object.values(timingOf(job, this.#config)).join("|");
  }

  #select(clauses: string, ...values: (string | number)[]): JobState[] {
    return this.#store.all<Row>(`SELECT * FROM jobs ${clauses}`, ...values).map((row) => this.#state(row));
  }

  #state(row: Row): JobState {
    return {
      job: { ...(row.spec === null ? this.#file.get(row.id) : JSON.parse(row.spec)), enabled: row.enabled === 1 },
      inFile: row.spec === null,
      isEnabledInFile: row.file_enabled === 1,
      addedAt: row.added_at,
      hasRun: row.has_run === 1,
      nextRun: row.next_run,
      failures: row.failures,
      lastMessage: row.last_message ?? undefined,
    };
  }
}
