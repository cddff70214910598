import { createInterface } from "node:readline/promises";
import { RouseError } from "../../lib/errors.ts";

/** A reason to ask before an import. */
export interface Warning {
  code: string;
  cause: string;
  fix: string;
}

/** Throws unless the owner says yes at a terminal. */
export async function confirm({ code, cause, fix }: Warning): Promise<void> {
  const refusal = new RouseError(code, `nothing was imported: ${cause}`, { fix });
  if (!process.stdin.isTTY) throw refusal;
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const answer = await terminal.question(`Warning: ${cause}. Go on? [y/N] `).catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw refusal;
}
