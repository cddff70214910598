import { RouseError } from "../../lib/errors.ts";
import { clip } from "../../lib/text.ts";
import type { App } from "../../types/app.ts";
import type { Check, Trial } from "../../types/doctor.ts";

const MAX_CAUSE = 500;

/** How a trial ended, with no secret in it. */
export async function checkOf({ config }: App, subject: string, trial: Trial): Promise<Check> {
  const shown = (text?: string): string | undefined => text && clip(config.redact(text), MAX_CAUSE);
  try {
    return { subject, ok: true, cause: shown(await trial) };
  } catch (thrown) {
    const { message, details } = RouseError.from(thrown);
    return { subject, ok: false, cause: shown(message), fix: shown(details.fix) };
  }
}
