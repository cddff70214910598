import { randomUUID } from "node:crypto";
import { createWriteStream, rmSync } from "node:fs";
import { realpath, rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { RouseError } from "../../lib/errors.ts";
import { iso } from "../../lib/time.ts";
import type { BackupRecord, ObjectRef } from "../../types/backup.ts";
import type { StatusReport } from "../../types/status.ts";
import { type ApiOptions, apiList, callApi, notRouse } from "../api.ts";
import { print, printJson } from "../output.ts";
import { type Entry, FORMAT, linesOf, refuseSpecial } from "./format.ts";
import { inWords, type Tally, tally } from "./tally.ts";

export async function exportTo(file: string, options: ApiOptions): Promise<void> {
  await refuseSpecial(file);
  const { paused } = await callApi<StatusReport>(options, "GET", "/api/status");
  const { objects } = await callApi<{ objects: ObjectRef[] }>(options, "GET", "/api/export");
  if (!Array.isArray(objects)) throw notRouse(options);
  const sessions = await apiList<{ id: string }>(options, "/api/sessions", "sessions", { limit: Infinity });
  const counts: Tally = {};
  async function* entries(): AsyncGenerator<Entry> {
    for (const object of [...sessions.map(({ id }): ObjectRef => ({ kind: "session", name: id })), ...objects]) {
      for await (const record of recordsOf(object, options)) {
        tally(counts, record);
        yield { ...object, ...record };
      }
    }
  }

  const header = { ...FORMAT, id: randomUUID(), exportedAt: iso(Date.now()) };
  await replace(file, linesOf(header, entries()));
  if (options.json) return printJson({ file, paused, records: counts });
  print(`Wrote ${file}: ${inWords(counts)}.`);
  if (!paused) print("Rouse went on meanwhile. To move to another host, run `rouse pause` first.");
}

/** An export that fails must not replace last night's, or leave a part of itself behind. */
async function replace(file: string, lines: AsyncIterable<string>): Promise<void> {
  const target = await realpath(file).catch(() => file);
  const partial = `${target}.${process.pid}.part`;
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) {
    process.once(signal, () => {
      rmSync(partial, { force: true });
      process.kill(process.pid, signal);
    });
  }
  try {
    await pipeline(lines, createWriteStream(partial, { mode: 0o600, flush: true }));
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true }).catch(() => {});
    const { syscall, code } = error as NodeJS.ErrnoException;
    throw syscall ? new RouseError("no_file", `cannot write ${file} (${code})`) : error;
  }
}

async function* recordsOf(object: ObjectRef, options: ApiOptions): AsyncGenerator<BackupRecord> {
  for (let cursor: string | null = ""; cursor !== null; ) {
    const path: string = `/api/export/records?${new URLSearchParams({ ...object, cursor })}`;
    const page = await callApi<{ records: BackupRecord[]; nextCursor: string | null }>(options, "GET", path);
    yield* page.records;
    cursor = page.nextCursor;
  }
}
