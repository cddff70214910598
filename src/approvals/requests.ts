import type { Config } from "../config/load.ts";
import { Backup, queuePart, type Row, tablePart } from "../durable/backup.ts";
import { queueTable } from "../durable/queue.ts";
import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import type { ApprovalRequest } from "../types/approval.ts";
import type { Decision } from "../types/decision.ts";

export const DESK_MIGRATIONS = [
  [
    `CREATE TABLE requests (seq INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, agent TEXT NOT NULL, state TEXT NOT NULL,
    due INTEGER NOT NULL, decision TEXT, request TEXT NOT NULL)`,
    "CREATE INDEX by_state ON requests (state, agent)",
    "CREATE INDEX undecided ON requests (due) WHERE decision IS NULL",
    queueTable("errands"),
  ],
  ["ALTER TABLE requests RENAME COLUMN agent TO origin", "UPDATE requests SET origin = request ->> 'trigger'"],
];

const STAGES = ["held", "open", "decided"];

export function deskBackup(config: Config, store: Store): Backup {
  const requests = tablePart(store, "requests", {
    order: ["seq"],
    identity: ["id"],
    isNewer: (given, known) => STAGES.indexOf(String(given.state)) > STAGES.indexOf(String(known.state)),
  });
  // Version 1 of an export has the agent in place of the origin.
  const take = ({ agent, ...row }: Row): boolean =>
    requests.take({ ...row, origin: JSON.parse(String(row.request)).trigger });
  return new Backup(config, store, { request: { ...requests, take }, errand: queuePart(store, "errands") });
}

export interface StoredRequest {
  request: ApprovalRequest;
  /** A `held` request waits for room among the open ones. The owner has not been asked yet. */
  state: "held" | "open" | "decided";
  /** When the request expires or, once decided, when it is deleted. */
  due: number;
  decision?: Decision;
}

export class Requests {
  constructor(private readonly store: Store) {}

  add(request: ApprovalRequest, due: number): void {
    const query = "INSERT INTO requests VALUES (NULL, ?, ?, 'held', ?, NULL, ?) ON CONFLICT DO NOTHING";
    this.store.run(query, request.id, request.trigger, due, JSON.stringify(request));
  }

  save({ request, state, due, decision }: StoredRequest): void {
    const query = "UPDATE requests SET state = ?, due = ?, decision = ? WHERE id = ?";
    this.store.run(query, state, due, decision ? JSON.stringify(decision) : null, request.id);
  }

  get(id: string): StoredRequest | undefined {
    return this.#select("id = ?", id)[0];
  }

  open(): StoredRequest[] {
    return this.#select("state = 'open' ORDER BY seq");
  }

  oldestHeld(trigger: string, limit: number): StoredRequest[] {
    return this.#select("state = 'held' AND origin = ? ORDER BY seq LIMIT ?", trigger, limit);
  }

  overdue(limit: number): StoredRequest[] {
    return this.#select("decision IS NULL AND due <= ? ORDER BY due LIMIT ?", Date.now(), limit);
  }

  count(state: StoredRequest["state"], trigger?: string): number {
    const query = `SELECT count(*) AS count FROM requests WHERE state = ? ${trigger ? "AND origin = ?" : ""}`;
    return this.store.first<{ count: number }>(query, state, ...(trigger ? [trigger] : []))?.count ?? 0;
  }

  nextExpiry(): number | undefined {
    return this.store.first<{ due: number }>("SELECT due FROM requests WHERE decision IS NULL ORDER BY due LIMIT 1")
      ?.due;
  }

  /** Requests are forgotten oldest first, which needs no index. Unset while the oldest is undecided. */
  nextPruning(): number | undefined {
    const query = "SELECT due FROM (SELECT due, state FROM requests ORDER BY seq LIMIT 1) WHERE state = 'decided'";
    return this.store.first<{ due: number }>(query)?.due;
  }

  prune(): void {
    const oldest = "SELECT seq FROM requests ORDER BY seq LIMIT 20";
    this.store.run(`DELETE FROM requests WHERE seq IN (${oldest}) AND decision IS NOT NULL AND due <= ?`, Date.now());
  }

  #select(condition: string, ...values: SqlValue[]): StoredRequest[] {
    type Row = Pick<StoredRequest, "state" | "due"> & { request: string; decision: string | null };
    return this.store
      .all<Row>(`SELECT state, due, request, decision FROM requests WHERE ${condition}`, ...values)
      .map((row) => ({
        ...row,
        request: JSON.parse(row.request),
        decision: row.decision ? JSON.parse(row.decision) : undefined,
      }));
  }
}
