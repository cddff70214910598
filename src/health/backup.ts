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
import type { Log } from "../events/log.ts";
import { checksum } from "../lib/text.ts";
import type { Store } from "../platform/store.ts";
import type { Stats } from "../types/status.ts";

/** What a job's runs have been told of, with each place in the log as a `Place`. */
interface Covered<Place = number> {
  through: Place;
  claims: { ranges: [Place, Place][] }[];
}

type Totals = Omit<Stats, "unfinished">;

const IDENTITY = "seq, at, name, notice, key, iif(notice IS NULL AND key IS NULL, data, '') AS data";
const READ_AT_ONCE = 2000;

/** Tells an event again on any host, where its number may differ. */
const identityOf = ({ at, name, notice, key, data }: Row): string =>
  `${at}/${name}/${notice ?? key ?? checksum(String(data))}`;

/** The bus's side of export and import. Open problems are left out, since each host finds its own. */
export function busBackup(config: Config, store: Store, log: Log): Backup {
  // An index for this would cost each event a written row.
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
  const identityAt = (seq: number): string => {
    const row = store.first<Row>(`SELECT ${IDENTITY} FROM events WHERE seq <= ? ORDER BY seq DESC LIMIT 1`, seq);
    return row ? identityOf(row) : "";
  };

  const event: Part<Row> = {
    next(after) {
      if (!after) log.rollUp();
      return rowAfter(store, "events", ["seq"], after);
    },
    // It passes the log's listeners by: its triggers have fired, and the summaries that count it come with the file.
    take(row) {
      const known = numberOf(identityOf(row));
      if (known && store.first("SELECT 1 FROM events WHERE seq = ?", known)) {
        const query = "UPDATE events SET is_past = 1 WHERE seq = ? AND is_past IS NULL RETURNING 1";
        return Boolean(row.is_past && store.first(query, known));
      }
      // No later event may get a number that a message in the file is named by.
      log.addSummarized((next) => insertRow(store, "events", { ...row, seq: Math.max(next, Number(row.seq)) }));
      return true;
    },
  };

  return new Backup(config, store, {
    event,
    totals: valuesPart<Totals>(store, ["totals"], {
      shown: ({ events, triggers, days }) => ({ events, triggers, days }),
      merged: mergedTotals,
    }),
    usage: tablePart(store, "usage", {
      order: ["day", "trigger", "agent"],
      isNewer: (given, known) => Number(given.turns) > Number(known.turns),
    }),
    post: tablePart(store, "posts", {
      order: ["channel", "chat", "anchor"],
      isNewer: (given, known) => Number(given.at) > Number(known.at),
    }),
    offer: queuePart(store, "queue"),
    covered: valuesPart<Covered>(store, ["covered:*"], {
      // A range is named by the event before it, and its last.
      shown: (covered) => withPlaces(covered, identityAt, (first) => identityAt(first - 1)),
      merged(given: Covered<string>, known) {
        const theirs = withPlaces(
          given,
          (last) => numberOf(last) ?? 0,
          (before) => (numberOf(before) ?? 0) + 1,
        );
        // An older backup must not make a briefing repeat itself.
        return known && known.through > theirs.through ? known : theirs;
      },
    }),
  });
}

function mergedTotals(given: Totals, known: Totals = { events: {}, triggers: {}, days: [] }): Totals {
  const byDay = ({ days }: Totals) => Object.fromEntries(days.map((day) => [day.day, day]));
  const triggers = greaterCounts(given.triggers, known.triggers);
  for (const [key, { last }] of Object.entries(given.triggers)) {
    const tally = triggers[key];
    if (tally && last.at > tally.last.at) tally.last = last;
  }
  const days = Object.values(greaterCounts(byDay(given), byDay(known))).sort((a, b) => a.day.localeCompare(b.day));
  return { ...known, events: greaterCounts(given.events, known.events), triggers, days };
}

const withPlaces = <From, To>(
  covered: Covered<From>,
  end: (place: From) => To,
  start: (place: From) => To,
): Covered<To> => ({
  ...covered,
  through: end(covered.through),
  claims: covered.claims.map((claim) => ({
    ...claim,
    ranges: claim.ranges.map(([first, last]): [To, To] => [start(first), end(last)]),
  })),
});
