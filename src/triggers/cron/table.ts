import { entriesOf } from "../../config/file.ts";
import type { Config } from "../../config/load.ts";
import type { Outbox } from "../../durable/outbox.ts";
import { iso } from "../../lib/time.ts";
import type { Store } from "../../platform/store.ts";
import type { Handling } from "../../types/message.ts";
import type { JobChange, Revision } from "../../types/objects.ts";
import { cronAdmission, textOf } from "./admission.ts";
import type { JobState, RunRef } from "./job.ts";
import { jobIdIn, sessionOf, skillsOf, timingOf, triggerOf } from "./job.ts";
import { runsOf } from "./schedule.ts";
import type { Job } from "./schema.ts";
import { laneOf, type SessionCall } from "./session-call.ts";

interface Row {
  id: string;
  spec: string | null;
  timing: string;
  file_enabled: number | null;
  enabled: number;
  next_run: number | null;
  failures: number;
  last_message: string | null;
  /** Where its last scheduled run went, or else where it runs. */
  last_session: string;
  added_at: number | null;
  has_run: number | null;
}

type Change = Omit<JobChange, "at">;

/** The jobs of the file, the API and agents, in one table. */
export class JobTable {
  readonly #store: Store;
  readonly #config: Config;
  readonly #file: Map<string, Job>;
  readonly #outbox: Outbox<SessionCall>;

  constructor(store: Store, config: Config, outbox: Outbox<SessionCall>) {
    this.#outbox = outbox;
    this.#store = store;
    this.#config = config;
    this.#file = new Map(entriesOf(config, cronAdmission.list).map((job) => [job.id, job]));
  }

  /** Syncs the table with the file, and returns whether it had to. An unchanged file costs one row read. */
  adoptFile({ isForced } = { isForced: false }): boolean {
    const file = [...this.#file.values()];
    const summary = JSON.stringify([
      this.#config.timezone,
      file.map((job) => [job.id, job.enabled, this.#timing(job), sessionOf(job)]),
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

  /** The skills of a job's runs. The session narrows them by the config, and only a stored maker is checked here. */
  rightsOf(job: Job): Pick<Handling, "skills" | "inFile" | "madeBy"> {
    const skills = skillsOf(job);
    const makerId = job.by && jobIdIn(job.by.trigger);
    const inFile = this.#file.has(makerId ?? job.id) || undefined;
    if (makerId === undefined || inFile) return { skills, inFile };
    const maker = this.find(makerId)?.job;
    const allowed = maker ? skillsOf(maker) : [];
    // A maker that names no skills has the owner's rights.
    if (!allowed) return { skills, madeBy: "owner" };
    return { skills: skills?.filter((id) => allowed.includes(id)) };
  }

  /** A new, re-enabled or rescheduled job is scheduled from now. Any other job keeps its next run. */
  save(job: Job): void {
    const before = this.#store.first<Row>("SELECT * FROM jobs WHERE id = ?", job.id);
    const inFile = this.#file.get(job.id);
    const [timing, enabled] = [this.#timing(job), Number(job.enabled)];
    this.#store.run(
      `INSERT INTO jobs (id, spec, by_agent, timing, file_enabled, enabled, added_at, last_session)
       VALUES (?, ?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO UPDATE SET spec = excluded.spec, by_agent = excluded.by_agent, timing = excluded.timing,
         file_enabled = excluded.file_enabled, enabled = excluded.enabled,
         has_run = iif(timing = excluded.timing, has_run, NULL),
         last_session = iif(last_message IS NULL, excluded.last_session, last_session)`,
      job.id,
      inFile ? null : JSON.stringify(job),
      job.by ? 1 : 0,
      timing,
      inFile ? Number(inFile.enabled) : null,
      enabled,
      Date.now(),
      sessionOf(job),
    );
    if (before?.enabled && !enabled) this.#withdraw(before, "its job was disabled");
    if (before?.spec && this.#differs(JSON.parse(before.spec), job)) this.#revise(before, this.#changeOf(job));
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

  /** Waiting runs lose their skills. For a job in the file, the session handles that. */
  remove(id: string): void {
    const row = this.#store.first<Row>("DELETE FROM jobs WHERE id = ? RETURNING *", id);
    if (!row) return;
    this.#withdraw(row, "its job was removed");
    if (row.spec) this.#revise(row, { ...this.#changeOf(JSON.parse(row.spec)), skills: [] });
  }

  /** An agent's one-time job is deleted once it is due. Its run continues. */
  drop(id: string): void {
    this.#store.run("DELETE FROM jobs WHERE id = ?", id);
  }

  /** Applies changes that were made to a job while its run was being sent to the session. */
  catchUp(started: Job, repeating?: RunRef): void {
    const job = this.find(started.id)?.job;
    const sessions = [sessionOf(started)];
    if (repeating && !job?.enabled) {
      const reason = "its job was disabled or removed";
      this.#tell(sessions, { trigger: triggerOf(started.id), messageId: repeating.id, reason });
    }
    if (!job) this.#tell(sessions, { ...this.#changeOf(started), skills: [], at: iso(Date.now()) });
    else if (this.#differs(started, job)) this.#tell(sessions, { ...this.#changeOf(job), at: iso(Date.now()) });
  }

  #withdraw(row: Row, reason: string): void {
    this.#tell(this.#sessionsOf(row), { trigger: triggerOf(row.id), messageId: row.last_message ?? undefined, reason });
  }

  /** Also revises the jobs that this job's turns created, since they inherit its skills. */
  #revise(row: Row, change: Change): void {
    const at = iso(Date.now());
    this.#tell(this.#sessionsOf(row), { ...change, at });
    const query = "SELECT * FROM jobs WHERE by_agent = 1 AND spec ->> '$.by.trigger' = ?";
    for (const made of this.#store.all<Row>(query, change.trigger)) {
      this.#tell(this.#sessionsOf(made), { ...this.#changeOf(this.#state(made).job), at });
    }
  }

  #changeOf(job: Job): Change {
    const choice = { agent: job.agent ?? null, replyTo: job.replyTo ?? null };
    return { trigger: triggerOf(job.id), choice, text: textOf(job), skills: this.rightsOf(job).skills ?? null };
  }

  #differs(one: Job, other: Job): boolean {
    return JSON.stringify(this.#changeOf(one)) !== JSON.stringify(this.#changeOf(other));
  }

  #sessionsOf(row: Row): string[] {
    // A job that has left the file has no other session on record.
    const isKnown = row.spec !== null || this.#file.has(row.id);
    return isKnown ? [row.last_session, sessionOf(this.#state(row).job)] : [row.last_session];
  }

  #tell(sessions: string[], revision: Revision): void {
    for (const session of new Set(sessions)) this.#outbox.push(laneOf(session), { session, revision });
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
