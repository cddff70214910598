import type { SqlValue } from "../platform/types.ts";
import { firstTry, type Tries } from "./retry.ts";
import type { Store } from "./store.ts";

export const QUEUE_TABLES = [
  `CREATE TABLE queue (lane TEXT NOT NULL, place INTEGER NOT NULL, tries TEXT NOT NULL, item TEXT NOT NULL,
    PRIMARY KEY (lane, place)) WITHOUT ROWID`,
];

export interface Entry<Item> {
  lane: string;
  place: number;
  tries: Tries;
  item: Item;
}

/** Stored first-in, first-out lanes, none of which waits for another. */
export class Queue<Item> {
  constructor(private readonly store: Store) {}

  /** Returns the item's place. */
  push(lane: string, item: Item, tries: Tries = firstTry()): number {
    const place = this.#lastPlace(lane) + 1;
    this.store.run("INSERT INTO queue VALUES (?, ?, ?, ?)", lane, place, JSON.stringify(tries), JSON.stringify(item));
    return place;
  }

  head(lane: string): Entry<Item> | undefined {
    return this.#first("lane = ?", lane);
  }

  heads(): Entry<Item>[] {
    const heads: Entry<Item>[] = [];
    for (let head = this.#first("lane > ?", ""); head; head = this.#first("lane > ?", head.lane)) heads.push(head);
    return heads;
  }

  /** Counts items that were removed from the middle too, which spares a scan. */
  length(head: Entry<Item>): number {
    return this.#lastPlace(head.lane) - head.place + 1;
  }

  save({ lane, place }: Entry<Item>, tries: Tries): void {
    this.store.run("UPDATE queue SET tries = ? WHERE lane = ? AND place = ?", JSON.stringify(tries), lane, place);
  }

  remove(lane: string, place: number): void {
    this.store.run("DELETE FROM queue WHERE lane = ? AND place = ?", lane, place);
  }

  #lastPlace(lane: string): number {
    return (
      this.store.first<{ last: number | null }>("SELECT max(place) AS last FROM queue WHERE lane = ?", lane)?.last ?? 0
    );
  }

  #first(condition: string, value: SqlValue): Entry<Item> | undefined {
    const row = this.store.first<{ lane: string; place: number; tries: string; item: string }>(
      `SELECT * FROM queue WHERE ${condition} ORDER BY lane, place LIMIT 1`,
      value,
    );
    return row && { lane: row.lane, place: row.place, tries: JSON.parse(row.tries), item: JSON.parse(row.item) };
  }
}
