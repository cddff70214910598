import type { Store } from "../platform/store.ts";
import type { SqlValue } from "../platform/types.ts";
import type { Work } from "./alarm-loop.ts";
import type { Tries } from "./retry.ts";
import { firstTry } from "./retry.ts";

export interface Queued<Item> {
  lane: string;
  place: number;
  tries: Tries;
  item: Item;
}

/** Released migrations use this, so it never changes. */
export const queueTable = (name: string): string =>
  `CREATE TABLE ${name} (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID`;

/** Stored first-in, first-out lanes, none of which waits for another. */
export class Queue<Item> {
  /** The position that each lane is working on. It is not reused, even if its item is removed meanwhile. */
  readonly #begun = new Map<string, number>();

  constructor(
    private readonly store: Store,
    private readonly table: string,
  ) {}

  /** Returns the item's place, which is higher than `after`. */
  push(lane: string, item: Item, due = 0, after = 0): number {
    const place = Math.max(this.lastPlace(lane), this.#begun.get(lane) ?? 0, after) + 1;
    const tries = JSON.stringify({ ...firstTry(), due });
    this.store.run(`INSERT INTO ${this.table} VALUES (?, ?, ?, ?)`, lane, place, tries, JSON.stringify(item));
    return place;
  }

  head(lane: string): Queued<Item> | undefined {
    return this.#first("lane = ?", lane);
  }

  at(lane: string, place: number): Queued<Item> | undefined {
    return this.#first("lane = ? AND place = ?", lane, place);
  }

  heads(): Queued<Item>[] {
    const heads: Queued<Item>[] = [];
    for (let head = this.#first("lane > ?", ""); head; head = this.#first("lane > ?", head.lane)) heads.push(head);
    return heads;
  }

  /** The head of each lane, for the alarm loop. */
  work(run: (queued: Queued<Item>) => Promise<void>, requests?: number): Work[] {
    return this.heads().map((head) => this.workOn(head, run, requests));
  }

  workOn(head: Queued<Item>, run: (queued: Queued<Item>) => Promise<void>, requests?: number): Work {
    const begin = (): Promise<void> => {
      this.#begun.set(head.lane, head.place);
      return run(head).finally(() => this.#begun.delete(head.lane));
    };
    return { lane: head.lane, due: head.tries.due, requests, run: begin };
  }

  /** False once the item has been removed. */
  isHead({ lane, place }: Queued<Item>): boolean {
    return this.head(lane)?.place === place;
  }

  /** Includes items that were removed from the middle, which avoids a scan. */
  length(head: Queued<Item>): number {
    return this.lastPlace(head.lane) - head.place + 1;
  }

  save({ lane, place }: Queued<Item>, tries: Tries): void {
    const query = `UPDATE ${this.table} SET tries = ? WHERE lane = ? AND place = ?`;
    this.store.run(query, JSON.stringify(tries), lane, place);
  }

  replace({ lane, place }: Queued<Item>, item: Item): void {
    this.store.run(`UPDATE ${this.table} SET item = ? WHERE lane = ? AND place = ?`, JSON.stringify(item), lane, place);
  }

  /** After a try: keeps the item for the `next` one, or removes it if there is none. */
  settle(queued: Queued<Item>, next: Tries | undefined): void {
    if (next) this.save(queued, next);
    else this.remove(queued.lane, queued.place);
  }

  remove(lane: string, place: number): void {
    this.store.run(`DELETE FROM ${this.table} WHERE lane = ? AND place = ?`, lane, place);
  }

  lastPlace(lane: string): number {
    const query = `SELECT max(place) AS last FROM ${this.table} WHERE lane = ?`;
    return this.store.first<{ last: number | null }>(query, lane)?.last ?? 0;
  }

  #first(condition: string, ...values: SqlValue[]): Queued<Item> | undefined {
    const row = this.store.first<{ lane: string; place: number; tries: string; item: string }>(
      `SELECT * FROM ${this.table} WHERE ${condition} ORDER BY lane, place LIMIT 1`,
      ...values,
    );
    return row && { lane: row.lane, place: row.place, tries: JSON.parse(row.tries), item: JSON.parse(row.item) };
  }
}
