import { createHash } from "node:crypto";
import { open, stat } from "node:fs/promises";
import { RouseError } from "../../lib/errors.ts";
import { ownJsonIn } from "../../lib/json.ts";
import type { BackupRecord, ObjectRef } from "../../types/backup.ts";

// An export is JSON Lines: a header, the records and an end. Each line's `sum` covers it and the sum before it,
// so the first line that was changed, added or taken out is the first whose sum is wrong.

export const FORMAT = { format: "rouse-export", version: 2 };

export type Header = typeof FORMAT & { id: string; exportedAt: string };
export type Entry = ObjectRef & BackupRecord;
type End = { end: true };

const sumOf = (before: string, content: object): string =>
  createHash("sha256").update(before).update(JSON.stringify(content)).digest("hex").slice(0, 16);

export async function* linesOf(header: Header, entries: AsyncIterable<Entry>): AsyncGenerator<string> {
  let sum = "";
  const line = (content: Header | Entry | End): string => {
    sum = sumOf(sum, content);
    // Newer versions of Node end a line at these too.
    const json = JSON.stringify({ ...content, sum })
      .replaceAll("\u2028", "\\u2028")
      .replaceAll("\u2029", "\\u2029");
    return `${json}\n`;
  };
  yield line(header);
  for await (const entry of entries) yield line(entry);
  yield line({ end: true });
}

/** An import reads its file twice, and an export replaces it. Neither can be done to a pipe or a device. */
export async function refuseSpecial(file: string): Promise<void> {
  const found = await stat(file).catch(() => undefined);
  if (!found || found.isFile()) return;
  throw new RouseError("no_file", `${file} is ${found.isDirectory() ? "a folder" : "a pipe or a device"}`, {
    fix: "name a plain file",
  });
}

/** Gives the header, and then each record with its line's length. Throws at the first line that is not as it was written. */
export async function* readExport(file: string): AsyncGenerator<{ header: Header } | { entry: Entry; size: number }> {
  await refuseSpecial(file);
  const handle = await open(file).catch((error: NodeJS.ErrnoException) => {
    throw new RouseError("no_file", `cannot read ${file} (${error.code})`);
  });
  let [number, sum, hasEnded] = [0, "", false];
  const refusal = (cause: string, fix = "export it again"): RouseError =>
    new RouseError("bad_export", `${file}, line ${number}: ${cause}`, { fix });
  try {
    for await (const line of handle.readLines()) {
      number++;
      // This also removes a byte order mark.
      const text = line.trim();
      if (!text) continue;
      const { sum: given, ...content } = Object(ownJsonIn(text));
      if (!sum && content.format !== FORMAT.format)
        throw refusal("this is no export of Rouse's, in UTF-8", "make one with `rouse export`");
      if (!sum && content.version > FORMAT.version)
        throw refusal(
          `its format is version ${content.version}, and this Rouse reads ${FORMAT.version}`,
          "upgrade Rouse",
        );
      if (hasEnded) throw refusal("there is more after the export's end");
      if (given === undefined) throw refusal("the line is cut off or damaged");
      if (given !== sumOf(sum, content)) throw refusal("the line was changed, or one before it is missing");
      if (content.end) hasEnded = true;
      else yield sum ? { entry: content, size: text.length } : { header: content };
      sum = given;
    }
    if (!hasEnded) throw refusal(number ? "the file is cut off after this line" : "the file is empty");
  } finally {
    await handle.close();
  }
}
