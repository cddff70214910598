import { RouseError } from "../../lib/errors.ts";
import type { BackupRecord, ImportCheck, ObjectRef } from "../../types/backup.ts";
import { type ApiOptions, callApi, notRouse } from "../api.ts";
import { print, printError, printJson } from "../output.ts";
import { tellAll } from "../pause.ts";
import { confirm, type Warning } from "./confirm.ts";
import { Expiry } from "./expiry.ts";
import { readExport } from "./format.ts";
import { inWords, ROWS_PER_OBJECT, rowsFor, type Tally, tally } from "./tally.ts";

type Options = ApiOptions & { yes?: boolean; dryRun?: boolean };
type Batch = ObjectRef & { records: BackupRecord[] };

const BATCH_CHARACTERS = 500_000;
const BATCH_RECORDS = 500;
const STAYS_PAUSED = "Rouse is paused; run `rouse resume` when it is to take over.";

export async function importFrom(file: string, options: Options): Promise<void> {
  const say = options.json ? printError : print;
  const target = await callApi<ImportCheck>(options, "GET", "/api/import");
  if (!target.retentionDays) throw notRouse(options);
  const { counts, rows, expiry } = await survey(file, target);
  const report = { records: counts, rows, expiring: expiry.counts, changed: 0 };
  say(`${file} has ${inWords(counts)}. Importing writes up to ${rows} rows.`);
  const warnings = [expiry.warning(), quotaWarning(rows, target)].filter((warning) => warning !== undefined);
  for (const warning of warnings) {
    if (options.dryRun || options.yes) say(`Warning: ${warning.cause}.`);
    else await confirm(warning);
  }
  if (options.dryRun) return options.json ? printJson(report) : undefined;

  await tellAll(options, "pause");
  try {
    for await (const { records, ...object } of batchesIn(file)) {
      const to = `/api/import/records?${new URLSearchParams(object)}`;
      report.changed += (await callApi<{ changed: number }>(options, "POST", to, records)).changed;
    }
  } catch (thrown) {
    const { code, message, details } = RouseError.from(thrown);
    const fix = [details.fix, "run the import again to finish it, and keep Rouse paused until then"];
    throw new RouseError(code, `the import stopped: ${message}`, { fix: fix.filter(Boolean).join("; ") });
  }
  const staysPaused = target.paused || report.changed > 0;
  if (!staysPaused) await tellAll(options, "resume");
  if (options.json) return printJson(report);
  const changed = report.changed === 1 ? "1 record was" : `${report.changed} records were`;
  print(report.changed ? `Imported: ${changed} new or newer.` : "Rouse had all of it already.");
  if (staysPaused) print(STAYS_PAUSED);
}

/** Reads the whole file, so that a fault in it shows before anything is changed. */
async function survey(file: string, target: ImportCheck): Promise<{ counts: Tally; rows: number; expiry: Expiry }> {
  const found = { counts: {}, rows: 0, expiry: new Expiry(target) };
  let object = "";
  for await (const line of readExport(file)) {
    if ("header" in line) continue;
    const { entry } = line;
    tally(found.counts, entry);
    found.expiry.add(entry);
    found.rows += rowsFor(entry) + (object === `${entry.kind} ${entry.name}` ? 0 : ROWS_PER_OBJECT);
    object = `${entry.kind} ${entry.name}`;
  }
  return found;
}

async function* batchesIn(file: string): AsyncGenerator<Batch> {
  let batch: Batch | undefined;
  let size = 0;
  for await (const line of readExport(file)) {
    if ("header" in line) continue;
    const { kind, name, ...record } = line.entry;
    const isFull = size + line.size > BATCH_CHARACTERS || batch?.records.length === BATCH_RECORDS;
    if (!batch || isFull || batch.kind !== kind || batch.name !== name) {
      if (batch) yield batch;
      [batch, size] = [{ kind, name, records: [] }, 0];
    }
    batch.records.push(record);
    size += line.size;
  }
  if (batch) yield batch;
}

function quotaWarning(rows: number, { rowsLeft }: ImportCheck): Warning | undefined {
  if (rowsLeft === null || rows <= rowsLeft) return undefined;
  return {
    code: "over_quota",
    cause: `only about ${rowsLeft} rows are left of today's Free quota, and past it Rouse refuses new events until 00:00 UTC`,
    fix: "pass --yes to go on, and run the import again each day until it is done",
  };
}
