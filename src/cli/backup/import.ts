import { createInterface } from "node:readline/promises";
import { RouseError } from "../../lib/errors.ts";
import type { BackupRecord, ImportCheck, ObjectRef } from "../../types/backup.ts";
import { type ApiOptions, callApi } from "../api.ts";
import { print, printError, printJson } from "../output.ts";
import { tellAll } from "../pause.ts";
import { readExport } from "./format.ts";
import { inWords, ROWS_PER_OBJECT, rowsFor, type Tally, tally } from "./tally.ts";

type Options = ApiOptions & { yes?: boolean; dryRun?: boolean };
type Batch = ObjectRef & { records: BackupRecord[] };

const BATCH_CHARACTERS = 500_000;
const BATCH_RECORDS = 500;
const STAYS_PAUSED = "Rouse is paused; run `rouse resume` when it is to take over.";

export async function importFrom(file: string, options: Options): Promise<void> {
  const say = options.json ? printError : print;
  const { id, counts, rows } = await survey(file);
  const path = `/api/imports/${encodeURIComponent(id)}`;
  const { isImported, rowsLeft } = await callApi<ImportCheck>(options, "GET", path);
  const report = { records: counts, rows: isImported ? 0 : rows, changed: 0 };
  say(
    isImported
      ? `${file} has been imported before, so nothing changes.`
      : `${file} has ${inWords(counts)}. Importing writes up to ${rows} rows.`,
  );
  if (options.dryRun) return options.json ? printJson(report) : undefined;
  if (!isImported && rowsLeft !== null && rows > rowsLeft && !options.yes) await askToPass(rowsLeft);

  await tellAll(options, "pause");
  try {
    for await (const { records, ...object } of isImported ? [] : batchesIn(file)) {
      const to = `/api/import/records?${new URLSearchParams(object)}`;
      report.changed += (await callApi<{ changed: number }>(options, "POST", to, records)).changed;
    }
    await callApi(options, "POST", path);
  } catch (thrown) {
    const { code, message, details } = RouseError.from(thrown);
    const fix = [details.fix, "run the import again to finish it, and keep Rouse paused until then"];
    throw new RouseError(code, `the import stopped: ${message}`, { fix: fix.filter(Boolean).join("; ") });
  }
  if (options.json) printJson(report);
  else print(isImported ? STAYS_PAUSED : `Imported: ${report.changed} records were new or newer. ${STAYS_PAUSED}`);
}

/** Reads the whole file, so that a fault in it shows before anything is changed. */
async function survey(file: string): Promise<{ id: string; counts: Tally; rows: number }> {
  const found = { id: "", counts: {}, rows: 0 };
  let object = "";
  for await (const line of readExport(file)) {
    if ("header" in line) found.id = line.header.id;
    else {
      const { entry } = line;
      tally(found.counts, entry);
      found.rows += rowsFor(entry) + (object === `${entry.kind} ${entry.name}` ? 0 : ROWS_PER_OBJECT);
      object = `${entry.kind} ${entry.name}`;
    }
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

async function askToPass(rowsLeft: number): Promise<void> {
  const warning = `about ${rowsLeft} rows are left of today's Free quota, and past it Rouse refuses new events until 00:00 UTC`;
  const refusal = new RouseError("over_quota", `nothing was imported: ${warning}`, {
    fix: "pass --yes to go on, and run the import again each day until it is done",
  });
  if (!process.stdin.isTTY) throw refusal;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`Only ${warning}. Go on? [y/N] `).catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw refusal;
}
