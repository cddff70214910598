import type { Config } from "../config/load.ts";
import {
  Backup,
  greaterCounts,
  insertRow,
  type Part,
  queuePart,
  type Row,
  rowAfter,
  tablePart,
  valuesPart,
} from "../durable/backup.ts";
import { checksum } from "../lib/text.ts";
import type { Store } from "../platform/store.ts";
import type { Log } from "./log.ts";
import type { Covered } from "./messages/coverage.ts";
import type { Sums } from "./messages/totals.ts";
import { type OldCovered, upgradeCovered } from "./upgrade.ts";

const IDENTITY = "seq, at, name, notice, key, iif(notice IS NULL AND key IS NULL, data, '') AS data";
const READ_AT_ONCE = 2000;

const eventIn = ({ seq = null, name = null, at = null, notice = null, key = null, data = null }: Row): Row => ({
  seq,
  name,
  at,
  notice,
  key,
  data,
});

/** Identifies an event across hosts, where its number may differ. */
const identityOf = ({ at, name, notice, key, data }: Row): string =>
  `${at}/${name}/${notice ?? key ?? checksum(String(data))}`;

/** The bus's side of export and import. Open problems are left out, since each host finds its own. */
export function busBackup(config: Config, store: Store, log: Log): Backup {
  // Kept in memory, since an SQL index would cost a row write per event.
  const numbers = new Map<string, number>();
  let readThrough = 0;
  const numberOf = (identity: string): number | undefined => {
    while (readThrough < log.lastSeq()) {
      const rows = store.all<Row>(
        `SELECT ${IDENTITY} FROM events WHERE seq > ? ORDER BY seq LIMIT ?`,
        readThrough,
        READ_AT_ONCE,
      );
      for (const row of rows) numbers.set(identityOf(row), Number(row.seq));
      readThrough = Number(rows.at(-1)?.seq ?? log.lastSeq());
    }
    return numbers.get(identity);
  };

  const event: Part<Row> = {
    next(after) {
      const found = rowAfter(store, "events", ["seq"], after);
      return found && { ...found, data: eventIn(found.data) };
    },
    // Bypasses the log's listeners: the event's triggers have already fired, and the export includes the totals.
    take(row) {
      const known = numberOf(identityOf(row));
      if (known && store.first("SELECT 1 FROM events WHERE seq = ?", known)) return false;
      // Never lower `seq`, or a later event could reuse the number in an imported message's id.
      insertRow(store, "events", { ...eventIn(row), seq: Math.max(log.lastSeq() + 1, Number(row.seq)) });
      return true;
    },
  };

  // Only in version 1 exports. A range is given as the event before it and its last event.
  const covered: Part<{ key: string; value: OldCovered<string> }> = {
    next: () => undefined,
    take({ key, value: { through, claims, told } }) {
      const placeOf = (identity: string): number => numberOf(identity) ?? 0;
      const placed = claims.map((claim) => ({
        ...claim,
        ranges: claim.ranges.map(([before, last]): [number, number] => [placeOf(before) + 1, placeOf(last)]),
      }));
      return upgradeCovered(store, key, { through: placeOf(through), claims: placed, told });
    },
  };

  return new Backup(config, store, {
    event,
    totals: valuesPart<Sums>(store, ["totals"], { merged: mergedTotals }),
    usage: tablePart(store, "usage", {
      order: ["day", "trigger", "agent"],
      isNewer: (given, known) => ["turns", "tokens"].some((name) => Number(given[name]) > Number(known[name])),
    }),
    post: tablePart(store, "posts", {
      order: ["channel", "chat", "anchor"],
      isNewer: (given, known) => Number(given.at) > Number(known.at),
    }),
    offer: queuePart(store, "queue"),
    briefed: tablePart(store, "briefed", { order: ["id", "session", "job"] }),
    briefing: valuesPart<Covered>(store, ["briefing:*"], {
      // Places in the index differ from host to host.
      shown: ({ since, open }) => ({ since, through: 0, open: open.map(({ run }) => ({ run, from: 0 })) }),
      merged: mergedCovered,
    }),
    covered,
  });
}

function mergedTotals(given: Sums, known: Sums = { events: {}, triggers: {}, days: [] }): Sums {
  const byDay = ({ days }: Sums) => Object.fromEntries(days.map((day) => [day.day, day]));
  const triggers = greaterCounts(given.triggers, known.triggers);
  for (const [key, { last }] of Object.entries(given.triggers)) {
    const tally = triggers[key];
    if (tally && last && last.at > (tally.last?.at ?? "")) tally.last = last;
  }
  const days = Object.values(greaterCounts(byDay(given), byDay(known))).sort((a, b) => a.day.localeCompare(b.day));
  return { ...known, events: greaterCounts(given.events, known.events), triggers, days };
}

function mergedCovered(given: Covered, known?: Covered): Covered {
  const isNew = ({ run }: Covered["open"][number]): boolean =>
    !known?.open.some((own) => own.run.messageId === run.messageId);
  return known ? { ...known, open: [...known.open, ...given.open.filter(isNew)] } : given;
}
